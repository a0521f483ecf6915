// What every kernel of the tank has: its device, its parameters, its counters and its page table.
#pragma once

#include "core/tank/grid_layout.h"
#include "gpu/device/frame.h"

namespace meniscus::tank {

class Context
{
public:
    Context(gpu::Device& onDevice, GridLayout layout, uint tankFeatures);
    Q_DISABLE_COPY_MOVE(Context)

    gpu::Device& device;
    const uint features; ///< that its kernels are compiled for

    const GridLayout& layout() const { return m_layout; }
    /// The buffers must follow, before the next frame.
    void setPages(qint64 count);
    const gpu::Buffer& pageTable() const { return m_pageTable; }

    /// What the kernels are told from the next pass on.
    const Params& params() const { return m_params; }
    void tell(const Params& params);
    void expectPockets();

    /// As the last frame left it.
    const State& state() const { return m_state; }
    void setState(const State& state);
    /// Starts the counters anew, with so many particles and the pages that there are.
    void restartState(quint32 particles);

    /// From the next pass on.
    void clearTally() const { device.upload(m_tally, gpu::bytesOf(Tally{})); }
    /// Submits the frame, and takes its state. Returns what has been added up since clearTally().
    Tally finish(gpu::Frame& frame);

    /// The parameters, the counters, the page table, and those of `parts`: each is a gpu::Bindings, or has
    /// bindings().
    template <typename... Parts>
    gpu::Bindings bind(const Parts&... parts) const
    {
        gpu::Bindings all{{"params", m_paramsBuffer},
                          {"state", m_stateBuffer},
                          {"tally", m_tally},
                          {"pageTable", m_pageTable},
                          {"pageLinks", m_pageLinks}};
        (all.insert(bindingsOf(parts)), ...);
        return all;
    }

    /// `name` is the path under shaders/tank/.
    template <typename... Parts>
    gpu::Kernel kernel(const QString& name, const Parts&... parts) const
    {
        return {device, "tank/" + name, bind(parts...), {}, features};
    }

    /// A uniform block of up to two integers, by the name of its first member.
    gpu::Bindings constants(const char* name, int first, int second = 0) const;

    /// Enough groups for a list, judging by its last size. Too few would only be slower.
    qint64 groupsForList(int list) const;

    /// For a kernel with a thread for each cell near the water.
    qint64 groupsForNearCells(int groupSize = kGroupSize) const;

    /// For a kernel that strides over all blocks.
    qint64 groupsForBlocks() const;
    /// The same, where a few of them take most of the time.
    qint64 groupsForUnevenBlocks() const;

    /// For a kernel that takes a dot product over the liquid, whose bits depend on their number.
    qint64 groupsForDot() const;

    /// For a kernel that gives each cell of a list so many threads, judging by its last size.
    qint64 groupsForCells(int list, int threadsEach, qint64 ifEmpty) const;

    /// Before the sort has dropped any, with those that this substep adds.
    qint64 particleCount() const { return qint64(m_state.particleCount) + m_params.emittedCount; }

    /// Enough groups for a kernel that strides over the particles.
    qint64 groupsForParticles() const;

private:
    qint64 fitted(qint64 groups) const;
    static gpu::Bindings bindingsOf(const gpu::Bindings& bindings) { return bindings; }
    static gpu::Bindings bindingsOf(const auto& part) { return part.bindings(); }

    GridLayout m_layout;
    Params m_params{};
    State m_state{};
    gpu::Buffer m_paramsBuffer = device.uniforms(gpu::bytesOf(m_params));
    gpu::Buffer m_stateBuffer = device.cleared(sizeof(State));
    gpu::Buffer m_tally = device.cleared(sizeof(Tally));
    gpu::Buffer m_pageTable = device.cleared(m_layout.blocks() * qint64(sizeof(int)));
    gpu::Buffer m_pageLinks =
        device.cleared((kSharedPages + m_layout.blocks()) * kLinkWords * qint64(sizeof(int)));
};

/// One buffer, by its name in a shader.
inline gpu::Bindings named(const char* name, const gpu::Buffer& buffer)
{
    return {{name, buffer}};
}

} // namespace meniscus::tank
