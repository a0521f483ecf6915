#include "gpu/tank/fill.h"

namespace meniscus::tank {
namespace {

void startCounters(Fields& fields, quint32 particles, quint32 nextId)
{
    fields.state = {};
    fields.state.particleCount = fields.state.movedCount = particles;
    fields.nextId = nextId;
    fields.device.upload(fields.buffers["state"], gpu::bytesOf(fields.state));
}

gpu::Kernel seedKernel(const Fields& fields, const Setup& setup, const Seeding& seeding)
{
    std::vector<vec4> velocities;
    velocities.reserve(setup.scene.liquid.size());
    for (const Liquid& liquid : setup.scene.liquid)
        velocities.emplace_back(liquid.velocity, 0);
    return fields.kernel("seed", {{"seedCells", fields.device.storage(gpu::bytesOfAll(seeding.cells))},
                                  {"points", fields.device.storage(gpu::bytesOfAll(seeding.points))},
                                  {"itemVelocities", fields.device.storage(gpu::bytesOfAll(velocities))}});
}

} // namespace

void fillFromScene(Fields& fields, const Setup& setup, const Seeding& seeding)
{
    fields.device.upload(fields.buffers["params"], gpu::bytesOf(fields.params));
    const gpu::Kernel seed = seedKernel(fields, setup, seeding);

    gpu::Frame frame(fields.device);
    frame.pass("clear");
    for (const QByteArray& name : planBuffers(setup, fields.capacity).keys())
        frame.fill(fields.buffers[name]);
    startCounters(fields, seeding.particleCount, seeding.particleCount);
    frame.pass("seed");
    frame.dispatch(seed, gpu::groupsFor(qint64(seeding.cells.size()), kGroupSize));
    frame.submit();
}

StateRoom roomIn(const Fields& fields)
{
    QList<qint64> entryBytes;
    for (const Stream& stream : particleStreams(fields.scheme))
        entryBytes.append(stream.entryBytes);
    return {fields.layout.fine().cells, entryBytes, fields.capacity,
            fields.layout.fineLength * qint64(sizeof(float))};
}

void fillFromState(Fields& fields, const TankState& state)
{
    const std::vector<Stream> streams = particleStreams(fields.scheme);
    for (size_t i = 0; i < streams.size(); ++i)
        fields.device.upload(fields.buffers[streams[i].sorted], state.streams[qsizetype(i)]);
    if (state.lastDt > 0) {
        fields.device.upload(fields.buffers["pastPressure"], state.pastPressure);
        fields.device.upload(fields.buffers["pastContents"], state.pastContents);
    }
    fields.params.lastDt = state.lastDt;
    startCounters(fields, quint32(state.streams.front().size() / sizeof(Position)), state.nextId);
}

TankState readState(const Fields& fields)
{
    TankState state;
    for (const Stream& stream : particleStreams(fields.scheme))
        state.streams.append(gpu::download(fields.device, fields.buffers[stream.sorted],
                                           fields.state.particleCount * stream.entryBytes));
    state.lastDt = fields.params.lastDt;
    state.pastPressure = gpu::download(fields.device, fields.buffers["pastPressure"]);
    if (state.lastDt > 0)
        state.pastContents = gpu::download(fields.device, fields.buffers["pastContents"]);
    state.nextId = fields.nextId;
    return state;
}

} // namespace meniscus::tank
