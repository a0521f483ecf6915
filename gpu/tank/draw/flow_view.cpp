#include "gpu/tank/draw/flow_view.h"

#include "core/text.h"

namespace meniscus::tank {
namespace {

void describeSlice(InspectionParams& params, const Setup& setup, const InspectionLook& look,
                   const Layers& layers, const StageParams& stage)
{
    constexpr int kArrowsAlongSlice = 24;
    const int axis = int(look.sliceAxis);
    const int longest = std::max(setup.cells[(axis + 1) % 3], setup.cells[(axis + 2) % 3]);
    const int spacing =
        look.arrowSpacing > 0 ? look.arrowSpacing : int(gpu::groupsFor(longest, kArrowsAlongSlice));
    params.sliceAxis = axis;
    params.sliceAt = float(look.sliceAt * setup.sizeInCells[axis]);
    params.voxels = layers.hasVoxels() ? int(look.voxels) : kNoVoxels;
    params.arrowSpacing = layers.arrows ? spacing : 0;
    params.seesThroughSolids = layers.hasVoxels() && !layers.colors[kOnSolids];

    const bool isParallel = stage.rayDirection[1] == vec4(0);
    const bool isEyeBeyond =
        isParallel ? stage.rayDirection[0][axis] < 0 : stage.rayStart[0][axis] > params.sliceAt;
    (isEyeBeyond ? params.keptHigh : params.keptLow)[axis] =
        std::clamp(params.sliceAt, stage.low[axis], stage.high[axis]);
}

double surfaceOpacity(const WaterLook& water, const Layers& layers)
{
    if (water.opacity > 0)
        return water.opacity;
    if (!layers.colors[kOnSurface])
        return 0.3;
    const bool hasMoreInside = layers.particles || (layers.streamlines && !layers.liesOnSlice);
    return hasMoreInside ? 0.5 : 1;
}

/// To a tenth of a cell.
QString readingPlace(const vec3& place, double cellSize)
{
    const int decimals = std::max(int(std::ceil(1 - std::log10(cellSize) - 1e-9)), 0);
    QStringList parts;
    for (int axis = 0; axis < 3; ++axis)
        parts.append(
            QString("%1 %2").arg("xyz"[axis]).arg(std::max(place[axis], 0.0f) * cellSize, 0, 'f', decimals));
    return parts.join(", ") + " m";
}

} // namespace

void FlowView::record(gpu::Frame& frame, const Values& knobs, const ColorScales& scales, const Stage& stage,
                      double pixelRatio)
{
    const Setup& setup = m_simulation.setup();
    const Layers layers(knobs);
    const InspectionLook look = inspectionKnobs().read(knobs);
    const gpu::Kernel& kernel = layersKernel(layers.particles);
    m_params = scales.params(setup);
    m_params.keptLow = stage.params.low;
    m_params.keptHigh = stage.params.high;
    if (layers.slice)
        describeSlice(m_params, setup, look, layers, stage.params);
    if (layers.surface)
        m_params.surfaceOpacity = float(surfaceOpacity(waterKnobs().read(knobs), layers));
    if (m_particles)
        m_particles->describe(m_params, look);
    m_canvas.device().upload(m_buffers["inspection"], gpu::bytesOf(m_params));

    if (m_particles)
        m_particles->record(frame);
    frame.pass(layers.surface ? "surface" : layers.slice ? "slice" : "spheres");
    m_canvas.trace(frame, kernel);

    if (!layers.streamlines) {
        m_streamlines.reset();
        return;
    }
    const StreamlineParams lines = streamlineParams(setup, knobs, pixelRatio);
    if (!m_streamlines || m_streamlines->seedCount() != lines.seedCount)
        m_streamlines.emplace(m_canvas, m_buffers["inspection"], lines.seedCount);
    m_streamlines->record(frame, lines);
}

QString FlowView::readout(const QPointF& pixel)
{
    if (std::ranges::all_of(std::array{kOnSlice, kOnSurface, kOnSolids},
                            [&](int layer) { return m_params.scales[layer].quantity == kShowsNothing; }))
        return {};
    if (!m_read)
        m_read = m_canvas.kernel("read", m_buffers);
    m_params.pointer = vec4(pixel.x(), pixel.y(), 0, 0);
    m_canvas.device().upload(m_buffers["inspection"], gpu::bytesOf(m_params));
    gpu::Frame frame(m_canvas.device());
    frame.pass("readout");
    frame.dispatch(*m_read, 1);
    const QByteArray& bytes = frame.read(m_buffers["reading"]);
    frame.submit();

    const Reading reading = gpu::viewAs<Reading>(bytes).front();
    if (reading.layer < 0)
        return {};
    const Quantity& quantity = quantityOf(m_params.scales[reading.layer].quantity);
    const QString what =
        reading.value != kNoValue && quantity.id != kShowsCellType
            ? QString("%1 %2 %3").arg(quantity.name).arg(roundedToDigits(reading.value, 4)).arg(quantity.unit)
            : QStringList{"Air", "Liquid", "Solid"}.value(reading.cellType);
    const ivec3 cell = reading.place;
    return what + " at " + readingPlace(reading.place, m_simulation.setup().settings.cellSize) +
           (reading.layer == kOnSlice ? QString(" (cell %1, %2, %3)").arg(cell.x).arg(cell.y).arg(cell.z)
                                      : QString());
}

const gpu::Kernel& FlowView::layersKernel(bool withParticles)
{
    if (m_layers && withParticles == m_particles.has_value())
        return *m_layers;
    m_layers.reset();
    m_particles.reset();
    if (withParticles)
        m_particles.emplace(m_canvas, m_simulation, m_buffers["inspection"]);
    return m_layers.emplace(m_canvas.kernel("layers", m_particles ? m_particles->buffers() : m_buffers));
}

} // namespace meniscus::tank
