#include "gpu/tank/projection.h"

#include "core/tank/params.h"

namespace meniscus::tank {
namespace {

/// The correction only has to point the right way: the next substep takes up what is left.
constexpr int kVolumeIterations = 2;

using Form = PressureOperator::Form;

} // namespace

Projection::Scratch::Scratch(Memory& memory, const Particles& particles)
    : matrix(memory),
      vectors(memory, kWord, directionIn(particles)),
      volumeVectors(memory.layout().isSmall() ? SolveVectors(memory, kWord) : volumeVectorsIn(vectors)),
      convergence(memory.perCell()),
      blockHasLiquid(memory.perBlock()),
      blockStarts(memory.perBlock())
{
}

Projection::Projection(const Context& context, Memory& memory, const Particles& particles, MacGrid& grid,
                       const CutCells& cells, Coupling& coupling, Solver solver)
    : m_context(context),
      m_grid(grid),
      m_bodyCount(coupling.bodyCount),
      m_scratch(memory, particles),
      m_fields(context.bind(grid.blocks, grid.flow, grid.water, grid.pressures, cells, coupling,
                            named("parents", airSetsIn(grid)))),
      m_equations(context.kernel("pressure/equations", m_fields, m_scratch.matrix,
                                 gpu::Bindings{{"convergence", m_scratch.convergence},
                                               {"crowding", crowdingIn(m_scratch.volumeVectors)},
                                               {"blockHasLiquid", m_scratch.blockHasLiquid}})),
      m_pockets(context, grid, cells, coupling,
                context.bind(m_scratch.matrix, named("convergence", m_scratch.convergence))),
      m_tension(context, grid, cells),
      m_liquidBlocks(context, context.layout().blocks(), kLiquidBlocks,
                     {m_scratch.blockHasLiquid, m_scratch.blockStarts, m_scratch.matrix.liquidBlocks}),
      m_volume(context, PressureOperator(context, m_scratch.matrix, m_fields, Form::Reduced), &m_multigrid,
               m_scratch.volumeVectors,
               {crowdingIn(m_scratch.volumeVectors), grid.pressures.spreading, kVolumeIterations})
{
    if (context.features & kDrains)
        m_findHoles = context.kernel("drains/find_holes", m_fields);
    chooseSolver(solver);
}

void Projection::chooseSolver(Solver solver)
{
    const bool hasMultigrid = solver == Solver::Mgpcg;
    const bool isReduced = eliminatesRed(solver, m_context.features);
    const DiagonalPreconditioner diagonal(m_context, m_scratch.matrix);
    const Preconditioner* otherwise = isReduced ? &diagonal : nullptr;
    m_pressure = std::make_unique<ConjugateGradient>(
        m_context,
        CoupledOperator(m_context, m_scratch.matrix, m_fields, isReduced ? Form::Reduced : Form::Whole,
                        m_bodyCount),
        hasMultigrid ? &m_multigrid : otherwise, m_scratch.vectors,
        ConjugateGradient::Problem{m_scratch.convergence, m_grid.pressures.closing});
}

void Projection::choosePast(gpu::Frame& frame, bool isFirst) const
{
    if (m_context.params().solveKind == kRepeatedSolve)
        return;
    if (isFirst)
        frame.fill(m_grid.pressures.past);
    else
        frame.copy(m_grid.pressures.closing, m_grid.pressures.past);
}

void Projection::findContents(gpu::Frame& frame) const
{
    frame.pass("divergence");
    if (m_findHoles)
        frame.dispatch(*m_findHoles, m_context.groupsForNearCells());
    frame.dispatch(m_settle, m_context.groupsForNearCells());
    const Forces& forces = m_context.params().forces;
    const bool hasOnlyBeaches = forces.wallFriction == 0 && forces.handPlace.w == 0 && forces.spin.w == 0;
    if (m_context.params().hasForces)
        frame.dispatch(hasOnlyBeaches ? m_beachForces : m_localForces, m_context.groupsForNearCells());
    m_pockets.find(frame);
}

void Projection::findSurfaceForces(gpu::Frame& frame)
{
    m_pockets.claim(frame);
    m_tension.record(frame);
}

void Projection::setUpEquations(gpu::Frame& frame) const
{
    frame.pass("divergence");
    frame.dispatch(m_equations, m_context.groupsForNearCells(kEquationsGroupSize));
    frame.sideBySide({[&] { m_multigrid.coarsen(frame); },
                      [&] {
                          m_liquidBlocks.record(frame);
                          frame.dispatch(m_plan, m_context.groupsForList(kLiquidBlocks));
                      },
                      [&] { m_pockets.link(frame); }});
}

void Projection::solve(gpu::Frame& frame, bool correctsVolume)
{
    const auto coarsen = [&] { m_multigrid.coarsenSmallLevels(frame); };
    const bool starts = !m_pressure->isPending();
    if (starts && correctsVolume)
        frame.pass("volume");
    if (correctsVolume && m_context.layout().isSmall()) {
        frame.pass("pressure");
        return m_pressure->recordWith(frame, m_volume, coarsen);
    }
    if (starts)
        frame.sideBySide({coarsen, [&] {
                              if (correctsVolume)
                                  m_volume.record(frame);
                          }});
    frame.pass("pressure");
    m_pressure->record(frame);
}

void Projection::subtractGradients(gpu::Frame& frame) const
{
    frame.pass("project");
    frame.dispatch(m_project, m_context.groupsForNearCells());
    frame.dispatch(m_projectEdges, m_context.groupsForCells(kEdgeCells, 3, m_context.groupsForNearCells()));
}

} // namespace meniscus::tank
