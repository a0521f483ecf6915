#include "gpu/tank/fill.h"

namespace meniscus::tank {

void fillFromScene(Context& context, Particles& particles, const Setup& setup, const Seeding& seeding)
{
    gpu::Device& device = context.device;
    std::vector<vec4> velocities;
    velocities.reserve(setup.scene.liquid.size());
    for (const Liquid& liquid : setup.scene.liquid)
        velocities.emplace_back(liquid.velocity, 0);
    const gpu::Kernel seed =
        context.kernel("seed", particles,
                       gpu::Bindings{{"seedCells", device.storage(gpu::bytesOfAll(seeding.cells))},
                                     {"points", device.storage(gpu::bytesOfAll(seeding.points))},
                                     {"itemVelocities", device.storage(gpu::bytesOfAll(velocities))}});
    context.restartState(seeding.particleCount);
    particles.nextId = seeding.particleCount;

    gpu::Frame frame(device);
    frame.pass("seed");
    frame.dispatch(seed, gpu::groupsFor(qint64(seeding.cells.size()), kGroupSize));
    frame.submit();
}

StateRoom roomIn(const GridLayout& layout, const Particles& particles)
{
    QList<qint64> entryBytes;
    for (const Particles::Stream& stream : particles.streams)
        entryBytes.append(stream.entryBytes);
    return {layout.fine().cells, entryBytes, particles.capacity, layout.fineLength * kWord};
}

void fillFromState(Context& context, Particles& particles, MacGrid& grid, const TankState& state)
{
    for (qsizetype i = 0; const Particles::Stream& stream : particles.streams)
        context.device.upload(stream.sorted, state.streams[i++]);
    if (state.lastDt > 0) {
        context.device.upload(grid.pressures.past, state.pastPressure);
        context.device.upload(grid.water.pastContents, state.pastContents);
    }
    context.restartState(quint32(state.streams.front().size() / sizeof(Position)));
    particles.nextId = state.nextId;
}

TankState readState(const Context& context, const Particles& particles, const MacGrid& grid, float lastDt)
{
    TankState state;
    for (const Particles::Stream& stream : particles.streams)
        state.streams.append(
            gpu::download(context.device, stream.sorted, context.state().particleCount * stream.entryBytes));
    state.lastDt = lastDt;
    state.pastPressure = gpu::download(context.device, grid.pressures.past);
    if (lastDt > 0)
        state.pastContents = gpu::download(context.device, grid.water.pastContents);
    state.nextId = particles.nextId;
    return state;
}

} // namespace meniscus::tank
