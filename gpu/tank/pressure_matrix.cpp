#include "gpu/tank/pressure_matrix.h"

#include "gpu/tank/sharing.h"

namespace meniscus::tank {

PressureMatrix::PressureMatrix(Memory& memory, const GridLayout& layout)
    : rows(memory.take(2 * kWord * layout.totalLength)), liquidBlocks(memory.take(kWord * layout.totalBlocks))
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
        m_context.kernel("pressure/" + names.at(step), m_matrix, solve, blackVectorsIn(vectors));
    return [&context = m_context, kernel, step](gpu::Frame& frame) {
        frame.dispatch(kernel,
                       step == Step::Finish ? context.groupsForList(kLiquidBlocks) : context.groupsForDot());
    };
}

} // namespace meniscus::tank
