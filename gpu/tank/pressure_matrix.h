// The matrix of the pressure and of the volume correction, as operators for conjugate gradients.
#pragma once

#include "gpu/tank/conjugate_gradient.h"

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
        /// On the black cells alone, as shaders/tank/pressure/reduced/reduced.glsl describes. It needs the
        /// multigrid.
        Reduced,
    };

    /// The context must outlive the work that it gives.
    PressureOperator(const Context& context, PressureMatrix matrix, Form form)
        : m_context(context), m_matrix(std::move(matrix)), m_form(form)
    {
    }

    Work work(Step step, const SolveVectors& vectors, const gpu::Bindings& solve) const override;

private:
    const Context& m_context;
    PressureMatrix m_matrix;
    Form m_form;
};

} // namespace meniscus::tank
