#include "gpu/tank/draw/foam_layer.h"

namespace meniscus::tank {

void FoamLayer::record(gpu::Frame& frame, const Preset& preset)
{
    const FoamSettings settings = foamKnobs().read(preset.knobs);
    const gpu::Bindings pool = m_foam.pool();
    if (!settings.enabled || pool.isEmpty()) {
        m_splats.reset();
        return;
    }

    gpu::Device& device = m_canvas.device();
    const qint64 pixels = m_canvas.tracedPixels();
    const QByteArray look = gpu::bytesOf(vec4(m_foam.fleckRadius(), settings.opacity, 0, 0));
    if (!m_splats || m_splats->buffers["flecks"] != pool["flecks"]) {
        constexpr qint64 kCoverBytes = 3 * sizeof(uint);
        const gpu::Bindings buffers = gpu::with(
            pool, {{"covers", device.storage(pixels * kCoverBytes)}, {"fleckLook", device.uniforms(look)}});
        m_splats = {buffers, m_canvas.kernel("foam_splat", buffers), m_canvas.kernel("foam_blend", buffers)};
    }
    device.upload(m_splats->buffers["fleckLook"], look);
    frame.pass("flecks");
    frame.fill(m_splats->buffers["covers"]);
    frame.dispatch(m_splats->splat, m_foam.groups());
    frame.dispatch(m_splats->blend, gpu::groupsFor(pixels, kGroupSize));
}

} // namespace meniscus::tank
