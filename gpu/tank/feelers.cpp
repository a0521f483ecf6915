#include "gpu/tank/feelers.h"

namespace meniscus::tank {
namespace {

qint64 countEndFaces(const Context& context)
{
    return qint64(2) * context.layout().fine().cells.y * context.layout().fine().cells.z;
}

} // namespace

Feelers::Feelers(const Context& context, const Setup& setup, const MacGrid& grid, const CutCells& cells)
    : m_context(context)
{
    if (setup.isFed()) {
        m_endFaces = context.device.storage(countEndFaces(context) * qint64(sizeof(EndFace)));
        m_ends =
            context.kernel("measure/end_faces", grid.flow, grid.water, cells, named("endFaces", m_endFaces));
    }
    if (setup.waves && setup.waves->absorber)
        m_paddle = context.kernel("measure/paddle_gauge", grid.water, cells);
}

void Feelers::measure(gpu::Frame& frame)
{
    if (m_ends || m_paddle)
        frame.pass("solids");
    if (m_ends) {
        frame.dispatch(*m_ends, gpu::groupsFor(countEndFaces(m_context), kGroupSize));
        m_endBytes = &frame.read(m_endFaces);
    }
    if (m_paddle)
        frame.dispatch(*m_paddle, gpu::groupsFor(qint64(3) * m_context.layout().fine().cells.z, kGroupSize));
}

void Feelers::tell(Rig& rig, const Tally& tally) const
{
    if (m_ends)
        rig.channel().take(gpu::viewAs<EndFace>(*m_endBytes));
    rig.feelSurface(double(tally.paddleRise) / kRiseUnit * m_context.params().cellSize);
}

} // namespace meniscus::tank
