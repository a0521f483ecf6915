// The tank's buffers on the device, with the parameters and counters that go with them.
#pragma once

#include "core/tank/bodies.h"
#include "core/tank/grid_layout.h"
#include "core/tank/tank_setup.h"
#include "gpu/device/frame.h"

namespace meniscus::tank {

/// A per-particle array, and the copy of it that the gather writes and the sort reads.
struct Stream
{
    QByteArray sorted;
    QByteArray moved;
    qint64 entryBytes = sizeof(Triple);
};

/// The streams that a tank has, positions first. Saving and restoring cover whatever is listed here.
std::vector<Stream> particleStreams(Scheme scheme);

/// The size of every buffer, by its name in the shaders.
QMap<QByteArray, qint64> planBuffers(const Setup& setup, qint64 particleCapacity);

/// Every stage holds a reference to this.
struct Fields
{
    /// Allocates the buffers, but doesn't clear them.
    Fields(gpu::Device& onDevice, const Setup& setup, const Bodies& bodies, qint64 particleCapacity);

    gpu::Device& device;
    const GridLayout layout;
    const qint64 capacity;
    const Scheme scheme;
    gpu::Bindings buffers;
    Params params{}; ///< what the next frame will be told
    State state{};   ///< as the last frame left it
    uint nextId = 0;

    /// Replaces the buffers whose sizes depend on the probes. The kernels that use them must be made anew.
    void fitProbes(const Setup& setup);

    /// `name` is the path under shaders/tank/. The kernel takes the buffers that it declares, or `others` for
    /// them.
    gpu::Kernel kernel(const QString& name, const gpu::Bindings& others = {}) const;

    /// The same for a kernel that is compiled once for each scheme.
    gpu::Kernel schemeKernel(const QString& name, const gpu::Bindings& others = {}) const;

    /// A uniform block of up to four integers.
    gpu::Buffer constants(int first, int second = 0) const;

    /// Enough groups for a list, judging by its last size. Too few would only be slower.
    qint64 groupsForList(int list) const;

    /// For a kernel that takes a dot product over the liquid, whose bits depend on their number.
    qint64 groupsForDot() const;

    /// Before the sort has dropped any, with those that this substep adds.
    qint64 particleCount() const { return qint64(state.particleCount) + params.emittedCount; }

    /// Enough groups for a kernel that strides over the particles.
    qint64 groupsForParticles() const;
};

} // namespace meniscus::tank
