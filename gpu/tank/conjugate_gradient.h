// Solves a symmetric, positive system by conjugate gradients. Its scalars and its test for convergence stay
// on the GPU, so iterations that are recorded past convergence do nothing, and their number never changes the
// result.
#pragma once

#include "gpu/tank/context.h"
#include "gpu/tank/memory.h"
#include <functional>

namespace meniscus::tank {

/// What a solve works in.
struct SolveVectors
{
    /// The first two have room for a preconditioner's coarser levels. The next two may be `lent`.
    SolveVectors(Memory& memory, qint64 cellBytes,
                 const std::optional<std::pair<gpu::Buffer, gpu::Buffer>>& lent = {});

    gpu::Buffer residual;
    gpu::Buffer preconditioned;
    gpu::Buffer direction;
    gpu::Buffer image; ///< of the direction
    gpu::Buffer groupSums;
};

/// A matrix on the device. Its product is fused into each step, so it gives a kernel for each. Those take
/// their scalars with shaders/tank/solve/scalars.glsl.
class LinearOperator
{
public:
    enum class Step {
        FirstResidual, ///< of the solution that is there
        Start,
        Direction,
        Update,
        Finish, ///< makes the solution whole, if the operator has left part of it out
        TrueResidual,
    };

    /// A dispatch, or several.
    using Work = std::function<void(gpu::Frame&)>;

    virtual ~LinearOperator() = default;

    /// `solve` binds the vectors, the scalars, "rhs" and "solution". The work may be empty.
    virtual Work work(Step step, const SolveVectors& vectors, const gpu::Bindings& solve) const = 0;
};

class Preconditioner
{
public:
    virtual ~Preconditioner() = default;

    /// Leads from the residual to its preconditioned form, and leaves their product as the operator wants it.
    virtual LinearOperator::Work work(const SolveVectors& vectors, const gpu::Bindings& solve) const = 0;

    /// The work on the finest level, which work() then leaves out. The way down follows the operator's start,
    /// and is fused into an update that takes the place of the operator's.
    struct Head
    {
        LinearOperator::Work afterStart, update, up;
    };
    virtual std::optional<Head> head(const SolveVectors& /*vectors*/, const gpu::Bindings& /*solve*/) const
    {
        return {};
    }
};

/// It is the one place that knows how a solve goes on over several frames. shaders/tank/gate.glsl holds the
/// other kernels back meanwhile.
class ConjugateGradient
{
public:
    struct Problem
    {
        gpu::Buffer rhs;
        gpu::Buffer solution;
        /// Or 0, to stop as Params says. A solve of a fixed length starts from zero, and needs a Head.
        int fixedIterations = 0;
        /// In place of the limit in Params, for kernels that have their own.
        int mostIterations = 0;
    };

    /// The preconditioner may be null. Both are needed only here.
    ConjugateGradient(const Context& context, const LinearOperator& matrix,
                      const Preconditioner* preconditioner, const SolveVectors& vectors,
                      const Problem& problem);

    /// Starts from the solution that is there, or from zero if that is far better, and records about as many
    /// iterations as the last solve took. While isPending(), it records more of those instead.
    void record(gpu::Frame& frame);
    /// The same, with a solve of a fixed length beside it. That runs beside the coarse levels, which leave
    /// most of a card idle. `alsoFirst` runs beside the first residual.
    void recordWith(gpu::Frame& frame, ConjugateGradient& fixed, const std::function<void()>& alsoFirst);
    void measureTrueResidual(gpu::Frame& frame) const { m_trueResidual(frame); }

    /// Takes the scalars, once the frame of record() is submitted and while that lasts.
    void review() { m_last = gpu::viewAs<Solve>(*m_read).front(); }
    /// Drops a pending solve.
    void forget();

    bool isPending() const { return m_last.pending != 0; }
    /// As review() last found them.
    const Solve& scalars() const { return m_last; }

private:
    /// For this frame, after which it reads the scalars.
    int planIterations(gpu::Frame& frame);
    /// The part of an iteration that follows m_precondition.
    void recordStep(gpu::Frame& frame, int iteration) const;

    const Context& m_context;
    int m_fixedIterations;
    int m_mostIterations;
    gpu::Buffer m_scalars;
    LinearOperator::Work m_firstResidual, m_start, m_afterStart, m_precondition, m_up, m_direction, m_update,
        m_finish, m_trueResidual;
    const QByteArray* m_read = nullptr;
    Solve m_last{};
};

} // namespace meniscus::tank
