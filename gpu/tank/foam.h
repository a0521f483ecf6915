// Foam, spray and bubbles (Ihmsen et al. 2012): a pool of flecks that follow the water and never act on it.
//
// Reads:  the grid's blocks, flow and water, and the cut cells.
// Writes: its own pool.
#pragma once

#include "core/tank/foam_settings.h"
#include "gpu/tank/fields.h"
#include "gpu/tank/prefix_sum.h"
#include "shaders/tank/foam/flecks.h"

#include <optional>

namespace meniscus::tank {

class Foam
{
public:
    Foam(const Context& context, const Setup& setup, const MacGrid& grid, const CutCells& cells)
        : m_context(context), m_setup(setup), m_grid(grid), m_cells(cells)
    {
    }

    /// In flecks, and 0 while foam is off.
    static qint64 capacityFor(const FoamSettings& settings, const Setup& setup);

    /// Makes, keeps or frees the pool, as the preset's knobs say.
    void apply(const Preset& preset);

    QByteArray save() const;
    /// Takes TankState::foam. Flecks that were saved from a larger pool are dropped.
    void restore(const QByteArray& bytes);

    /// After a step's last scatter. `seconds` tells the step from the others.
    void record(gpu::Frame& frame, double seconds) const;

    /// The buffers of shaders/tank/foam/pool.glsl, or none while foam is off.
    gpu::Bindings pool() const;
    /// Enough groups for a kernel that strides over the flecks.
    qint64 groups() const;
    /// In cells. A finer grid has smaller flecks, and more of them.
    double fleckRadius() const;

private:
    struct Pool
    {
        qint64 capacity;
        gpu::Buffer flecks;
        gpu::Buffer counts;
        gpu::Buffer params;
        gpu::Kernel move;
        gpu::Kernel count;
        PrefixSum birthStarts;
        gpu::Kernel make;
    };

    const Context& m_context;
    const Setup& m_setup;
    const MacGrid& m_grid;
    const CutCells& m_cells;
    FoamSettings m_settings{};
    std::optional<Pool> m_pool;
};

} // namespace meniscus::tank
