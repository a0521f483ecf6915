#include "gpu/tank/draw/flow_sampler.h"

#include <rhi/qrhi.h>

#include <numeric>

namespace meniscus::tank {
namespace {

constexpr qint64 kOverviewCells = 1 << 15;

std::vector<double> withoutGaps(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    return values;
}

} // namespace

std::vector<double> FlowSampler::sample(int quantity, const SampleLattice& lattice)
{
    std::vector<double> values = run(quantity, lattice);
    if (quantity == kShowsDynamicPressure)
        std::ranges::for_each(values, [mean = meanHead()](double& value) { value -= mean; });
    return values;
}

std::vector<double> FlowSampler::sampleWater(int quantity, const SampleLattice& lattice)
{
    return withoutGaps(sample(quantity, lattice));
}

double FlowSampler::meanHead()
{
    const std::vector<double> heads = withoutGaps(run(kShowsDynamicPressure, overview()));
    return std::accumulate(heads.begin(), heads.end(), 0.0) / std::max(double(heads.size()), 1.0);
}

SampleLattice FlowSampler::overview() const
{
    return cellLattice(ivec3(0), setup().cells, kOverviewCells);
}

std::vector<double> FlowSampler::run(int quantity, SampleLattice lattice)
{
    gpu::Device& device = m_simulation.context().device;
    const qint64 count = qint64(lattice.counts.x) * lattice.counts.y * lattice.counts.z;
    const qint64 bytes = count * qint64(sizeof(float));
    lattice.counts.w = quantity;
    InspectionParams params{};
    params.restDensity = float(setup().settings.density);
    if (!m_kernel || m_buffers["samples"]->size() < bytes) {
        m_kernel.reset();
        m_buffers = {{"inspection", device.uniforms(gpu::bytesOf(params))},
                     {"lattice", device.uniforms(gpu::bytesOf(lattice))},
                     {"samples", device.storage(bytes)}};
        m_kernel.emplace(device, "tank/draw/sample", gpu::with(m_simulation.bindings(), m_buffers));
    }
    device.upload(m_buffers["inspection"], gpu::bytesOf(params));
    device.upload(m_buffers["lattice"], gpu::bytesOf(lattice));
    gpu::Frame frame(device);
    frame.pass("sample");
    frame.dispatch(*m_kernel, gpu::groupsFor(count, kGroupSize));
    const QByteArray& read = frame.read(m_buffers["samples"], bytes);
    frame.submit();

    std::vector<double> values(count);
    std::ranges::transform(gpu::viewAs<float>(read).first(count), values.begin(),
                           [](float value) { return value == kNoValue ? NAN : value; });
    return values;
}

SampleLattice cellLattice(ivec3 first, ivec3 count, qint64 most)
{
    // The axis with the most samples is thinned first, so that a shallow tank keeps its layers.
    ivec3 stride(1);
    ivec3 kept = count;
    while (qint64(kept.x) * kept.y * kept.z > most) {
        ++stride[std::ranges::max({0, 1, 2}, {}, [&](int axis) { return kept[axis]; })];
        kept = (count + stride - 1) / stride;
    }
    SampleLattice lattice{};
    lattice.first = vec4(vec3(first + (count - 1 - (kept - 1) * stride) / 2) + 0.5f, 1);
    for (int axis = 0; axis < 3; ++axis)
        lattice.strides[axis][axis] = float(stride[axis]);
    lattice.counts = ivec4(kept, 0);
    return lattice;
}

} // namespace meniscus::tank
