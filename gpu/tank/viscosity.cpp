#include "gpu/tank/viscosity.h"

#include "gpu/tank/sharing.h"

namespace meniscus::tank {

Viscosity::Scratch::Scratch(Memory& memory)
    : wetness(memory.perCell(2 * kWord)),
      stressFaces(memory.perCell(3 * sizeof(StressFace))),
      rows(memory.perCellOfAllLevels(3 * sizeof(vec4))),
      gains(memory.perCellOfAllLevels(3 * kWord)),
      change(memory.perCell(3 * kWord)),
      vectors(memory, 3 * kWord)
{
}

gpu::Bindings Viscosity::Scratch::bindings() const
{
    return {{"wetness", wetness},
            {"stressFaces", stressFaces},
            {"stressRows", rows},
            {"gains", gains},
            {"stressChange", change}};
}

Viscosity::Viscosity(const Context& context, Memory& memory, const MacGrid& grid, const CutCells& cells,
                     const Reactions& reactions, const Coupling& coupling)
    : m_context(context),
      m_scratch(memory),
      m_shears(reactions.shears),
      m_buffers(context.bind(grid.blocks, grid.flow, grid.water, grid.pressures, cells, coupling, m_scratch,
                             named("shears", m_shears), named("viscousPressure", viscousPressureIn(grid))))
{
    m_solve = std::make_unique<ConjugateGradient>(
        context, static_cast<const LinearOperator&>(*this), static_cast<const Preconditioner*>(this),
        m_scratch.vectors,
        ConjugateGradient::Problem{
            .rhs = {}, .solution = m_scratch.change, .mostIterations = kMostStressIterations});
}

gpu::Kernel Viscosity::kernel(const QString& name, const gpu::Bindings& more) const
{
    return m_context.kernel("viscosity/" + name, m_buffers, more);
}

std::vector<gpu::Kernel> Viscosity::kernelsOfLevels(const QString& name, const gpu::Bindings& more) const
{
    std::vector<gpu::Kernel> kernels;
    kernels.reserve(m_context.layout().levels.size());
    for (int level = 0; level < std::ssize(m_context.layout().levels); ++level)
        kernels.push_back(kernel(name, gpu::with(more, m_context.constants("level", level))));
    return kernels;
}

qint64 Viscosity::groupsForLevel(int level) const
{
    return level == 0 ? m_context.groupsForDot()
                      : gpu::groupsFor(countOf(m_context.layout().levels[level].cells), kGroupSize);
}

void Viscosity::setUpEquations(gpu::Frame& frame) const
{
    const Params& params = m_context.params();
    frame.pass("viscosity");
    frame.fill(m_shears);
    frame.dispatch(m_faces, m_context.groupsForNearCells());
    const ivec3 cells = m_context.layout().fine().cells;
    if (params.roughness > 0)
        frame.dispatch(m_eddies, gpu::groupsFor(countOf(cells) / cells[params.up.w], kGroupSize));
    frame.dispatch(m_links, m_context.groupsForNearCells());
    for (int level = 1; level <= params.stressLevels; ++level)
        frame.dispatch(m_coarsen[level], groupsForLevel(level));
}

LinearOperator::Work Viscosity::work(Step step, const SolveVectors&, const gpu::Bindings& solve) const
{
    // The last of each is the liquid's, and the others are the free bodies'.
    const QMap<Step, QStringList> names{{Step::Start, {"couple", "follow_solution", "start"}},
                                        {Step::Direction, {"follow_direction", "direction"}},
                                        {Step::Update, {"update"}},
                                        {Step::Finish, {"follow_solution", "finish"}}};
    if (!names.contains(step))
        return {};
    QStringList ofStep = names[step];
    const gpu::Kernel ofLiquid = kernel(ofStep.takeLast(), solve);
    std::vector<gpu::Kernel> ofBodies;
    for (const QString& name : (m_context.features & kFreeBodies) != 0 ? ofStep : QStringList())
        ofBodies.push_back(kernel(name, solve));
    return [&context = m_context, ofBodies, ofLiquid](gpu::Frame& frame) {
        for (const gpu::Kernel& ofBody : ofBodies)
            frame.dispatch(ofBody, context.params().patchCount);
        frame.dispatch(ofLiquid, context.groupsForDot());
    };
}

LinearOperator::Work Viscosity::work(const SolveVectors&, const gpu::Bindings& solve) const
{
    return [this, down = kernelsOfLevels("cycle_down", solve),
            up = kernelsOfLevels("cycle_up", solve)](gpu::Frame& frame) {
        const int last = m_context.params().stressLevels;
        for (int level = 1; level <= last; ++level)
            frame.dispatch(down[level], groupsForLevel(level));
        for (int level = last; level >= 0; --level)
            frame.dispatch(up[level], groupsForLevel(level));
    };
}

} // namespace meniscus::tank
