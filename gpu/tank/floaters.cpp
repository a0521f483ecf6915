#include "gpu/tank/floaters.h"

namespace meniscus::tank {

Floaters::Floaters(const Context& context, const Setup& setup, const MacGrid& grid, const CutCells& cells,
                   const Reactions& reactions, Coupling& coupling)
    : m_context(context), m_setup(setup), m_coupling(coupling), m_impulses(reactions.impulses)
{
    if (context.features & kFreeBodies)
        m_loads = context.kernel("bodies/loads", grid.blocks, grid.flow, grid.water, grid.pressures, cells,
                                 reactions, coupling);
}

void Floaters::load(const PackedCoupling& packed) const
{
    if (packed.floaters.empty())
        return;
    m_context.device.upload(m_coupling.floaters, gpu::bytesOfAll(packed.floaters));
    m_context.device.upload(m_coupling.patches, gpu::bytesOfAll(packed.patches));
}

void Floaters::measure(gpu::Frame& frame)
{
    if (!m_loads)
        return;
    frame.pass("bodies");
    frame.dispatch(*m_loads, m_context.params().patchCount);
    m_responseBytes = &frame.read(m_coupling.responses);
    m_impulseBytes = &frame.read(m_impulses);
}

bool Floaters::haveSinkingBodiesFoundTheirLevels() const
{
    constexpr float kCloseCells = 0.01F;
    for (size_t i = 0; const FreeBody& body : m_setup.scene.bodies) {
        const float rise = gpu::viewAs<Response>(*m_responseBytes)[i++].rise;
        if (std::abs(rise) > kCloseCells &&
            body.mass >
                m_setup.settings.density * volumeWithin(body.shape, {glm::dvec3(0), m_setup.extent()}))
            return false;
    }
    return true;
}

std::vector<FromWater> Floaters::answers(const std::vector<BodyState>& states) const
{
    if (!m_loads)
        return {};
    const size_t first = (kFirstSolid + m_setup.scene.obstacles.size()) * kImpulseSums;
    return unpackCoupling(m_setup, states, gpu::viewAs<Response>(*m_responseBytes),
                          gpu::viewAs<qint64>(*m_impulseBytes).subspan(first),
                          m_context.params().impulseUnit);
}

} // namespace meniscus::tank
