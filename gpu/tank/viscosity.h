// The viscous stress and the wall law, by an implicit solve. shaders/tank/viscosity/faces.glsl has the
// method.
//
// Reads:  the grid, with the last pressure, and the cut cells.
// Writes: the faces' accelerations, a correction of the pressure, and the shear on walls and bodies.
#pragma once

#include "gpu/tank/conjugate_gradient.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

/// It is its own operator and preconditioner.
class Viscosity : private LinearOperator, private Preconditioner
{
public:
    struct Scratch
    {
        explicit Scratch(Memory& memory);

        gpu::Bindings bindings() const;

        gpu::Buffer wetness;
        gpu::Buffer stressFaces;
        gpu::Buffer rows;
        gpu::Buffer gains;
        gpu::Buffer change; ///< the solution
        SolveVectors vectors;
    };

    /// The context must outlive it.
    Viscosity(const Context& context, Memory& memory, const MacGrid& grid, const CutCells& cells,
              const Reactions& reactions, const Coupling& coupling);
    Q_DISABLE_COPY_MOVE(Viscosity)

    /// Belongs after the other forces.
    void setUpEquations(gpu::Frame& frame) const;
    /// Ends by adding the stress to those forces.
    ConjugateGradient& solve() { return *m_solve; }
    const ConjugateGradient& solve() const { return *m_solve; }

private:
    Work work(Step step, const SolveVectors& vectors, const gpu::Bindings& solve) const override;
    Work work(const SolveVectors& vectors, const gpu::Bindings& solve) const override;
    gpu::Kernel kernel(const QString& name, const gpu::Bindings& more = {}) const;
    std::vector<gpu::Kernel> kernelsOfLevels(const QString& name, const gpu::Bindings& more = {}) const;
    qint64 groupsForLevel(int level) const;

    const Context& m_context;
    Scratch m_scratch;
    gpu::Buffer m_shears;
    gpu::Bindings m_buffers;
    gpu::Kernel m_faces = kernel("faces");
    gpu::Kernel m_eddies = kernel("eddies");
    gpu::Kernel m_links = kernel("links");
    std::vector<gpu::Kernel> m_coarsen = kernelsOfLevels("coarsen");
    std::unique_ptr<ConjugateGradient> m_solve;
};

} // namespace meniscus::tank
