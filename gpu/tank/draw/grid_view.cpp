#include "gpu/tank/draw/grid_view.h"

namespace meniscus::tank {

void GridView::record(gpu::Frame& frame, const Preset& preset, const Stage& /*stage*/)
{
    upload(inspectionKnobs().read(preset.knobs), {});
    frame.pass("slice");
    m_canvas.trace(frame, m_grid);
}

QString GridView::readout(const QPointF& pixel, const Preset& preset)
{
    const InspectionLook look = inspectionKnobs().read(preset.knobs);
    upload(look, pixel);
    gpu::Frame frame(m_canvas.device());
    frame.pass("readout");
    frame.dispatch(m_readCell, 1);
    const QByteArray& bytes = frame.read(m_buffers["reading"]);
    frame.submit();

    const CellReading reading = gpu::viewAs<CellReading>(bytes).front();
    if (reading.cell.w < 0)
        return {};
    const ColorScale scale = gridScale(m_setup, look);
    const QString what =
        reading.hasValue && scale.quantity != kShowsCellType
            ? QString("%1 %2 %3").arg(scale.name).arg(reading.value, 0, 'g', 5).arg(scale.unit)
            : QStringList{"Air", "Liquid", "Solid"}.value(reading.cell.w);
    return QString("%1 in cell %2, %3, %4")
        .arg(what)
        .arg(reading.cell.x)
        .arg(reading.cell.y)
        .arg(reading.cell.z);
}

void GridView::upload(const InspectionLook& look, const QPointF& pointer)
{
    constexpr int kArrowsAlongSlice = 24;
    const int axis = int(look.sliceAxis);
    const int longest = std::max(m_setup.cells[(axis + 1) % 3], m_setup.cells[(axis + 2) % 3]);
    const int spacing =
        look.arrowSpacing > 0 ? look.arrowSpacing : int(gpu::groupsFor(longest, kArrowsAlongSlice));

    InspectionParams params = gridScale(m_setup, look).params(m_setup);
    params.pointer = vec4(pointer.x(), pointer.y(), 0, 0);
    params.sliceAxis = axis;
    params.sliceAt = float(look.sliceAt * m_setup.cells[axis]);
    params.voxels = int(look.voxels);
    params.arrowSpacing = look.arrows ? spacing : 0;
    params.arrowSpeed = float(speedScale(m_setup, look).high);
    m_canvas.device().upload(m_buffers["inspection"], gpu::bytesOf(params));
}

} // namespace meniscus::tank
