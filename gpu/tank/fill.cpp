#include "gpu/tank/fill.h"

#include "core/tank/stored_past.h"

#include <rhi/qrhi.h>

namespace meniscus::tank {
namespace {

/// The particles' streams, and then the fields from which the last solve can be repeated.
std::vector<gpu::Buffer> lastingBuffers(const Particles& particles, const MacGrid& grid)
{
    std::vector<gpu::Buffer> buffers;
    std::ranges::transform(particles.streams, std::back_inserter(buffers), &Particles::Stream::sorted);
    buffers.insert(buffers.end(), {grid.pressures.past, grid.pressures.trend, grid.water.pastContents,
                                   grid.pressures.pastPockets});
    return buffers;
}

void copyEach(gpu::Device& device, const std::vector<gpu::Buffer>& from, const std::vector<gpu::Buffer>& to)
{
    gpu::Frame frame(device);
    frame.pass("copy");
    for (size_t i = 0; i < from.size(); ++i)
        frame.copy(from[i], to[i]);
    frame.submit();
}

/// Those of another moment would lend their names to the ones that are restored.
void forgetPockets(const Context& context, const MacGrid& grid)
{
    context.device.upload(grid.pressures.pockets, gpu::bytesOf(Pocket{}));
}

} // namespace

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

void fillGradients(const Context& context, Particles& particles, const MacGrid& grid)
{
    const gpu::Kernel find = context.kernel("transfer/find_gradients", particles, grid.flow);
    gpu::Frame frame(context.device);
    frame.pass("adopt");
    frame.dispatch(find, context.groupsForParticles());
    frame.submit();
}

StateRoom roomIn(const Setup& setup, const Particles& particles)
{
    QList<qint64> entryBytes;
    for (const Particles::Stream& stream : particles.streams)
        entryBytes.append(stream.entryBytes);
    // A tank of format 1 was rounded to whole cells. The first substep brings its water within the true
    // sides.
    return {glm::max(setup.sizeInCells, glm::dvec3(setup.cells)), entryBytes, particles.capacity,
            wholeFieldBytes(setup.cells)};
}

void fillFromState(Context& context, Pages& pages, Particles& particles, MacGrid& grid,
                   const TankState& state)
{
    const Grid fine = context.layout().fine();
    const PagedPast past =
        state.lastDt > 0
            ? pagedPast(fine, state.pastPressure,
                        state.pressureTrend.leftJustified(state.pastPressure.size(), 0), state.pastContents)
            : PagedPast{PageTable(fine)};
    pages.install(past.table);
    context.device.upload(grid.pressures.past, past.pressure);
    context.device.upload(grid.pressures.trend, past.trend);
    context.device.upload(grid.water.pastContents, past.contents);
    for (qsizetype i = 0; const Particles::Stream& stream : particles.streams)
        context.device.upload(stream.sorted, state.streams[i++]);
    forgetPockets(context, grid);
    context.device.upload(grid.pressures.pastPockets,
                          state.pastPockets.leftJustified(kMostPockets * sizeof(PocketAir), 0));
    context.restartState(quint32(state.streams.front().size() / sizeof(Position)));
}

void readWater(const Context& context, const Particles& particles, const MacGrid& grid, TankState& state)
{
    for (const Particles::Stream& stream : particles.streams)
        state.streams.append(
            gpu::download(context.device, stream.sorted, context.state().particleCount * stream.entryBytes));
    const PageTable table = pageTableOf(context);
    const auto whole = [&](const gpu::Buffer& buffer) {
        return wholeField(table, gpu::download(context.device, buffer, kWord * table.length()));
    };
    state.pastPressure = whole(grid.pressures.past);
    if (state.lastDt > 0) {
        state.pastContents = whole(grid.water.pastContents);
        state.pressureTrend = whole(grid.pressures.trend);
    }
    if (const qint64 pockets = context.state().pocketCount; pockets > 0)
        state.pastPockets =
            gpu::download(context.device, grid.pressures.pastPockets, pockets * qint64(sizeof(PocketAir)));
}

KeptWater keepWater(const Context& context, const Particles& particles, const MacGrid& grid)
{
    gpu::Device& device = context.device;
    KeptWater kept{pageTableOf(context), {}, context.state().particleCount, -device.allocatedBytes()};
    for (const Particles::Stream& stream : particles.streams)
        kept.buffers.push_back(device.storage(kept.particleCount * stream.entryBytes));
    const std::vector<gpu::Buffer> lasting = lastingBuffers(particles, grid);
    while (kept.buffers.size() < lasting.size())
        kept.buffers.push_back(device.storage(lasting[kept.buffers.size()]->size()));
    kept.bytes += device.allocatedBytes();
    copyEach(device, lasting, kept.buffers);
    return kept;
}

void fillFromKept(Context& context, Pages& pages, Particles& particles, MacGrid& grid, const KeptWater& kept)
{
    pages.install(kept.table);
    forgetPockets(context, grid);
    copyEach(context.device, kept.buffers, lastingBuffers(particles, grid));
    context.restartState(kept.particleCount);
}

} // namespace meniscus::tank
