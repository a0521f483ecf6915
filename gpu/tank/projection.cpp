#include "gpu/tank/projection.h"

namespace meniscus::tank {
namespace {

/// The correction only has to point the right way: the next substep takes up what is left.
constexpr int kVolumeIterations = 2;

/// Bounds the size of a command buffer.
constexpr int kMaxIterationsInFrame = 500;

} // namespace

Projection::Projection(const Fields& fields, Solver solver)
    : m_fields(fields),
      m_liquidBlocks(fields, countOf(fields.layout.fine().blocks), kLiquidBlocks,
                     {{"counts", fields.buffers["blockHasLiquid"]},
                      {"starts", fields.buffers["blockStarts"]},
                      {"listed", fields.buffers["liquidBlocks"]}}),
      m_volume(fields, {"residual", "spreading", &m_multigrid, kVolumeIterations}),
      m_pressure(fields, {"convergence", "closingPressure", solver == Solver::Mgpcg ? &m_multigrid : nullptr})
{
}

void Projection::choosePast(gpu::Frame& frame, bool isFirst) const
{
    if (m_fields.params.solveKind == kRepeatedSolve)
        return;
    if (isFirst)
        frame.fill(m_fields.buffers["pastPressure"]);
    else
        frame.copy(m_fields.buffers["closingPressure"], m_fields.buffers["pastPressure"]);
}

void Projection::setUpEquations(gpu::Frame& frame) const
{
    frame.pass("divergence");
    frame.dispatch(m_settle, m_fields.groupsForList(kNearBlocks));
    if (m_fields.params.hasForces)
        frame.dispatch(m_localForces, m_fields.groupsForList(kNearBlocks));
    frame.dispatch(m_equations, m_fields.groupsForList(kNearBlocks));
    m_liquidBlocks.record(frame);
    m_multigrid.coarsen(frame);
}

void Projection::correctVolume(gpu::Frame& frame) const
{
    frame.pass("volume");
    m_volume.start(frame);
    m_volume.iterate(frame, kVolumeIterations);
}

void Projection::solvePressure(gpu::Frame& frame) const
{
    frame.pass("pressure");
    const Solve& last = m_fields.state.solve;
    if (!last.pending)
        m_pressure.start(frame);
    const int wanted = last.pending ? last.iterations / 2 + 2 : last.iterations + last.iterations / 16 + 1;
    const int allowed = m_fields.params.maxIterations - (last.pending ? last.iterations : 0);
    m_pressure.iterate(frame, std::min({wanted, allowed, kMaxIterationsInFrame}));
}

void Projection::subtractGradients(gpu::Frame& frame) const
{
    frame.pass("project");
    frame.dispatch(m_project, m_fields.groupsForList(kNearBlocks));
}

} // namespace meniscus::tank
