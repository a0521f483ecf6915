// Carries velocity from the particles to the grid and back, on the tuned path or the plain one.
#pragma once

#include "gpu/tank/emitter.h"
#include "gpu/tank/sort.h"

namespace meniscus::tank {

class Transfer
{
public:
    /// The plain path sorts too if `needsOldPlaces`: solids must know where a particle came from.
    Transfer(Fields& fields, Scatter path, bool needsOldPlaces);

    /// Readies particles that were written from outside, in any order, for scatter().
    void adoptParticles(gpu::Frame& frame) const;

    /// Gives each particle the last substep's closing kick and this one's opening kick, and moves it.
    void gather(gpu::Frame& frame) const;

    Emitter& emitter() { return m_emitter; }

    /// The plain path leaves the particles as they are.
    void sort(gpu::Frame& frame) const;

    /// Puts the particles into the sort's order, and gives the faces their velocities, and the cells their
    /// densities.
    void scatter(gpu::Frame& frame) const;

    /// After the projection: finds the velocities that the particles have at the end of the substep.
    void findPresentVelocities(gpu::Frame& frame) const;

private:
    qint64 groups() const;

    const Fields& m_fields;
    bool m_isTiled;
    std::unique_ptr<Sort> m_sort;
    Emitter m_emitter;
    gpu::Kernel m_gather;
    gpu::Kernel m_scatter;
    gpu::Kernel m_normalize;
    gpu::Kernel m_present = m_fields.kernel("transfer/present");
    gpu::Kernel m_listBlocks = m_fields.kernel("transfer/list_blocks");
};

} // namespace meniscus::tank
