#include "gpu/exports.h"

#include "core/error.h"
#include "core/files.h"
#include "core/mesh/ply.h"

#include <QBuffer>
#include <QImage>

namespace meniscus::gpu {

ExportSeries frameSeries(const std::function<QImage()>& draw)
{
    return {&kFrameExport, [draw]() -> ExportWriter {
                return [image = draw()](const QString& path) {
                    QBuffer png;
                    if (!image.save(&png, "PNG"))
                        failToWrite(path, "the picture could not be encoded");
                    writeFile(path, png.data());
                };
            }};
}

ExportSeries surfaceSeries(const Module& module, const Simulation& simulation)
{
    if (!module.surface)
        throw badInput("this simulation has no surface in space. Export its frames instead.");
    return {&kSurfaceExport, [&module, &simulation]() -> ExportWriter {
                return [mesh = module.surface(simulation)](const QString& path) {
                    writeFile(path, formatPly(mesh));
                };
            }};
}

} // namespace meniscus::gpu
