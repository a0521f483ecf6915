#include "gpu/tank/pressure_matrix.h"

#include "gpu/tank/sharing.h"

#include <rhi/qrhi.h>

namespace meniscus::tank {
namespace {

constexpr qint64 kGroupsForNewPockets = 8;

} // namespace

PressureMatrix::PressureMatrix(Memory& memory)
    : rows(memory.perCellOfAllLevels(2 * kWord)),
      liquidBlocks(memory.take(kWord * memory.layout().totalBlocks)),
      blockPlans(memory.perBlock(kWord * kPlanWords))
{
}

LinearOperator::Work PressureOperator::work(Step step, const SolveVectors& vectors,
                                            const gpu::Bindings& solve) const
{
    if (step == Step::Finish && m_form == Form::Whole)
        return {};
    const QString own = m_form == Form::Reduced ? "reduced/" : "plain/";
    const std::map<Step, QString> names{
        {Step::FirstResidual, "first_residual"}, {Step::Start, own + "start"},
        {Step::Direction, own + "direction"},    {Step::Update, own + "update"},
        {Step::Finish, own + "finish"},          {Step::TrueResidual, "true_residual"}};
    const gpu::Kernel kernel =
        m_context.kernel("pressure/" + names.at(step), m_buffers, solve, blackVectorsIn(vectors));
    return [&context = m_context, kernel, step](gpu::Frame& frame) {
        frame.dispatch(kernel, step == Step::Finish ? context.groupsForBlocks() : context.groupsForDot());
    };
}

CoupledOperator::CoupledOperator(const Context& context, const PressureMatrix& matrix,
                                 const gpu::Bindings& fields, PressureOperator::Form form, qint64 bodyCount)
    : m_context(context),
      m_water(context, matrix, fields, form),
      m_buffers(context.bind(matrix, fields)),
      m_bodyCount(bodyCount)
{
}

LinearOperator::Work CoupledOperator::work(Step step, const SolveVectors& vectors,
                                           const gpu::Bindings& solve) const
{
    enum class For { Bodies, Pockets, Guests };
    using enum For;
    const QMap<Step, std::vector<std::pair<const char*, For>>> names{
        {Step::Start,
         {{"bodies/couple", Bodies},
          {"pockets/admit_guests", Guests},
          {"pockets/follow_solution", Pockets},
          {"bodies/follow_solution", Bodies},
          {"pockets/follow_guests", Guests}}},
        {Step::Direction,
         {{"pockets/follow_direction", Pockets},
          {"bodies/follow_direction", Bodies},
          {"pockets/follow_guests_direction", Guests}}},
        {Step::Finish,
         {{"pockets/follow_solution", Pockets},
          {"bodies/follow_solution", Bodies},
          {"pockets/follow_guests", Guests},
          {"bodies/drive", Bodies},
          {"pockets/close", Pockets}}}};
    std::vector<std::pair<gpu::Kernel, For>> before;
    for (const auto& [name, whom] : names.value(step))
        if (whom == Pockets || m_bodyCount > (whom == Bodies ? 0 : 1))
            before.emplace_back(m_context.kernel(name, m_buffers, solve, blackVectorsIn(vectors)), whom);
    return [&context = m_context, before, ofWater = m_water.work(step, vectors, solve)](gpu::Frame& frame) {
        for (const auto& [kernel, whom] : before) {
            if (whom == Bodies)
                frame.dispatch(kernel, context.params().patchCount);
            else if (context.params().expectsPockets)
                frame.dispatch(kernel, whom == Pockets
                                           ? context.groupsForCells(kLinkedCells, 1, kGroupsForNewPockets)
                                           : 1);
        }
        if (ofWater)
            ofWater(frame);
    };
}

LinearOperator::Work DiagonalPreconditioner::work(const SolveVectors& vectors,
                                                  const gpu::Bindings& solve) const
{
    const gpu::Kernel kernel =
        m_context.kernel("pressure/reduced/diagonal", m_matrix, solve, blackVectorsIn(vectors));
    return
        [&context = m_context, kernel](gpu::Frame& frame) { frame.dispatch(kernel, context.groupsForDot()); };
}

} // namespace meniscus::tank
