// The matrix of the pressure and of the volume correction, as operators for conjugate gradients.
#pragma once

#include "gpu/tank/conjugate_gradient.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

/// With its coarser levels after it. shaders/tank/pressure/rows.glsl has the format.
struct PressureMatrix
{
    PressureMatrix(Memory& memory, const GridLayout& layout);

    gpu::Bindings bindings() const { return {{"rows", rows}, {"liquidBlocks", liquidBlocks}}; }

    gpu::Buffer rows;
    gpu::Buffer liquidBlocks;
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

    /// The context must outlive the work that it gives.
    PressureOperator(const Context& context, PressureMatrix matrix, Coupling coupling, Form form)
        : m_context(context), m_matrix(std::move(matrix)), m_coupling(std::move(coupling)), m_form(form)
    {
    }

    Work work(Step step, const SolveVectors& vectors, const gpu::Bindings& solve) const override;

private:
    const Context& m_context;
    PressureMatrix m_matrix;
    Coupling m_coupling;
    Form m_form;
};

/// The reduced form with the free bodies in it, as shaders/tank/bodies/patches.glsl describes. It leaves
/// their accelerations in the coupling's responses.
class CoupledOperator : public LinearOperator
{
public:
    /// `fields` are the grid's water and pressures, and the cut cells.
    CoupledOperator(const Context& context, const PressureMatrix& matrix, const Coupling& coupling,
                    const gpu::Bindings& fields);

    Work work(Step step, const SolveVectors& vectors, const gpu::Bindings& solve) const override;

private:
    const Context& m_context;
    PressureOperator m_water;
    gpu::Bindings m_buffers;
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
