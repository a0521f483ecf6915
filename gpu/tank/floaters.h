// Tells the device of the free bodies, and brings back what the water has done to them. It does nothing in a
// tank without any.
//
// Reads:  the grid, the cut cells and the reactions.
// Writes: the coupling.
#pragma once

#include "core/tank/bodies/coupling.h"
#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Floaters
{
public:
    /// The context and the set-up must outlive it.
    Floaters(const Context& context, const Setup& setup, const MacGrid& grid, const CutCells& cells,
             const Reactions& reactions, Coupling& coupling);

    /// Takes them for the next frame.
    void load(const PackedCoupling& packed) const;
    /// Belongs after every projection.
    void measure(gpu::Frame& frame);
    /// What measure() found, once its frame is submitted, and while that lasts.
    std::vector<FromWater> answers(const std::vector<BodyState>& states) const;
    /// Likewise: whether the still water that each body was told of fits the pressure on it, if it sinks.
    bool haveSinkingBodiesFoundTheirLevels() const;

private:
    const Context& m_context;
    const Setup& m_setup;
    Coupling& m_coupling;
    gpu::Buffer m_impulses;
    std::optional<gpu::Kernel> m_loads;
    const QByteArray* m_responseBytes = nullptr;
    const QByteArray* m_impulseBytes = nullptr;
};

} // namespace meniscus::tank
