// Carries velocity from the particles to the grid and back, on the tuned path or the plain one.
//
// Reads:  the grid's blocks and flow, and the cut cells.
// Writes: the particles, the faces' velocities, the raw density, and the reactions.
#pragma once

#include "gpu/tank/emitter.h"
#include "gpu/tank/pages.h"
#include "gpu/tank/sharing.h"
#include "gpu/tank/sort.h"
#include <optional>

namespace meniscus::tank {

class Transfer
{
public:
    /// The plain path sorts too if `needsOldPlaces`: solids must know where a particle came from.
    Transfer(const Context& context, Memory& memory, Particles& particles, MacGrid& grid,
             const CutCells& cells, Reactions& reactions, Scatter path, bool needsOldPlaces);

    /// Call it too when the reactions have other buffers.
    void choosePath(Scatter path);

    /// Readies particles that were written from outside, in any order, for scatter().
    void adoptParticles(gpu::Frame& frame, const Pages& pages) const;

    /// Gives each particle the last substep's closing kick and this one's opening kick, and moves it.
    void gather(gpu::Frame& frame) const;

    Emitter& emitter() { return m_emitter; }

    /// Sorts the particles, but on the plain path, and has the blocks that they reach listed.
    void sort(gpu::Frame& frame, const Pages& pages) const;

    /// Puts the particles into the sort's order, and gives the faces their velocities, and the cells their
    /// densities.
    void scatter(gpu::Frame& frame) const;

    /// After the projection, these two find the velocities that the particles have at the end of the substep.
    /// The first adds the particles to the tally's sums, and the second fills presentVelocitiesIn().
    void measureParticles(gpu::Frame& frame) const;
    void storePresentVelocities(gpu::Frame& frame) const;
    /// A Triple for each particle, in a frame of its own.
    QByteArray downloadPresentVelocities() const;

private:
    /// The kernels that depend on the path or on the reactions.
    struct Path
    {
        bool isTiled;
        gpu::Kernel gather;
        gpu::Kernel scatter;
        gpu::Kernel normalize;
        gpu::Kernel measure;
        gpu::Kernel store;
    };

    Path pathOf(Scatter path);
    bool sorts(bool isTiled) const { return isTiled || m_needsOldPlaces; }
    qint64 groups(qint64 tilesInGroup) const;

    const Context& m_context;
    Particles& m_particles;
    MacGrid& m_grid;
    const CutCells& m_cells;
    Reactions& m_reactions;
    bool m_needsOldPlaces;
    Sort m_sort;
    Emitter m_emitter{m_context, m_particles};
    Path m_path;
    gpu::Kernel m_clearSums = m_context.kernel("transfer/clear_sums", m_grid.blocks, scatterSumsIn(m_grid));
};

/// The name of a kernel that is compiled once for each scheme.
QString forScheme(const QString& kernel, Scheme scheme);

} // namespace meniscus::tank
