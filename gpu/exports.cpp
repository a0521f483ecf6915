#include "gpu/exports.h"

#include "core/error.h"
#include "core/files.h"
#include "core/mesh/ply.h"

#include <QBuffer>
#include <QImage>

namespace meniscus::gpu {
namespace {

Capture captureFrame(const QImage& image)
{
    return {image.sizeInBytes(), [image](const QString& path, double /*seconds*/) {
                QBuffer png;
                if (!image.save(&png, "PNG"))
                    failToWrite(path, "the picture could not be encoded");
                writeFile(path, png.data());
            }};
}

Capture captureSurface(Mesh mesh)
{
    const size_t bytes = std::span(mesh.vertices).size_bytes() + std::span(mesh.triangles).size_bytes();
    // The file's bytes are made in memory too.
    return {2 * qint64(bytes), [mesh = std::move(mesh)](const QString& path, double /*seconds*/) {
                writeFile(path, formatPly(mesh));
            }};
}

/// Null for frames, and for what the module doesn't have.
std::function<Capture(const Simulation&)> dataCapture(const Module& module, const ExportKind& kind)
{
    if (&kind == &kParticleExport)
        return module.particles;
    if (&kind == &kGridExport)
        return module.grid;
    if (&kind == &kBodyExport)
        return module.bodies;
    if (&kind == &kSurfaceExport && module.surface)
        return [&module](const Simulation& simulation) { return captureSurface(module.surface(simulation)); };
    return {};
}

} // namespace

bool canExport(const Module& module, const Preset& preset, const ExportKind& kind)
{
    return &kind == &kFrameExport ||
           (dataCapture(module, kind) && (!kind.list || !preset.scene.value(kind.list).isEmpty()));
}

ExportSeries exportSeries(const ExportKind& kind, const Module& module, const Preset& preset,
                          const Simulation& simulation, const std::function<QImage()>& draw)
{
    if (&kind == &kFrameExport)
        return {&kind, [draw] { return captureFrame(draw()); }};
    if (!dataCapture(module, kind))
        throw badInput(QString("the simulation \"%1\" has no %2 in space. Export its frames instead.")
                           .arg(module.type->key, kind.name));
    if (!canExport(module, preset, kind))
        throw badInput(
            QString("scene.%1 is empty. Add an item to it, or leave out this export.").arg(kind.list));
    return {&kind, [capture = dataCapture(module, kind), &simulation] { return capture(simulation); }};
}

} // namespace meniscus::gpu
