// The matrix of the pressure and of the volume correction, as operators for conjugate gradients.
#pragma once

#include "gpu/tank/conjugate_gradient.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

/// With its coarser levels after it. shaders/tank/pressure/rows.glsl has the format.
struct PressureMatrix
{
    explicit PressureMatrix(Memory& memory);

    gpu::Bindings bindings() const
    {
        return {{"rows", rows}, {"liquidBlocks", liquidBlocks}, {"blockPlans", blockPlans}};
    }

    gpu::Buffer rows;
    gpu::Buffer liquidBlocks;
    gpu::Buffer blockPlans;
};

class PressureOperator : public LinearOperator
{
public:
    enum class Form {
        Whole,
        /// On the black cells alone, as shaders/tank/pressure/reduced/reduced.glsl describes. It needs a
        /// preconditioner.
        Reduced,
    };

    /// The context must outlive the work that it gives. `fields` are the grid's, the cut cells and the
    /// coupling.
    PressureOperator(const Context& context, const PressureMatrix& matrix, const gpu::Bindings& fields,
                     Form form)
        : m_context(context), m_buffers(context.bind(matrix, fields)), m_form(form)
    {
    }

    Work work(Step step, const SolveVectors& vectors, const gpu::Bindings& solve) const override;

private:
    const Context& m_context;
    gpu::Bindings m_buffers;
    Form m_form;
};

/// The same with the pockets of air and the free bodies in it, as shaders/tank/pockets/pockets.glsl and
/// shaders/tank/bodies/patches.glsl describe. It leaves their pressures and their accelerations with them.
/// Bodies need the reduced form.
class CoupledOperator : public LinearOperator
{
public:
    CoupledOperator(const Context& context, const PressureMatrix& matrix, const gpu::Bindings& fields,
                    PressureOperator::Form form, qint64 bodyCount);

    Work work(Step step, const SolveVectors& vectors, const gpu::Bindings& solve) const override;

private:
    const Context& m_context;
    PressureOperator m_water;
    gpu::Bindings m_buffers;
    qint64 m_bodyCount;
};

/// For the reduced form, in place of the multigrid.
class DiagonalPreconditioner : public Preconditioner
{
public:
    DiagonalPreconditioner(const Context& context, PressureMatrix matrix)
        : m_context(context), m_matrix(std::move(matrix))
    {
    }

    LinearOperator::Work work(const SolveVectors& vectors, const gpu::Bindings& solve) const override;

private:
    const Context& m_context;
    PressureMatrix m_matrix;
};

} // namespace meniscus::tank
