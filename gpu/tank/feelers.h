// Measures what the wave paddle and the open ends act on in the next substep.
//
// Reads: the grid's flow and water, and the cut cells.
#pragma once

#include "core/tank/rig.h"
#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Feelers
{
public:
    /// The context must outlive it.
    Feelers(const Context& context, const Setup& setup, const MacGrid& grid, const CutCells& cells);

    /// Belongs after every projection.
    void measure(gpu::Frame& frame);

    /// Call it once the frame of measure() is submitted, and while that lasts.
    void tell(Rig& rig, const Tally& tally) const;

private:
    const Context& m_context;
    gpu::Buffer m_endFaces;
    std::optional<gpu::Kernel> m_ends;
    std::optional<gpu::Kernel> m_paddle;
    const QByteArray* m_endBytes = nullptr;
};

} // namespace meniscus::tank
