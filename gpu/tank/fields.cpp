#include "gpu/tank/fields.h"

namespace meniscus::tank {
namespace {

constexpr qint64 kWord = 4;

} // namespace

std::vector<Stream> particleStreams(Scheme scheme)
{
    std::vector<Stream> streams{{"positions", "movedPositions", sizeof(Position)},
                                {"velocities", "movedVelocities"}};
    if (scheme == Scheme::Apic)
        for (const char axis : {'X', 'Y', 'Z'})
            streams.push_back({QByteArray("gradients") + axis, QByteArray("movedGradients") + axis});
    return streams;
}

QMap<QByteArray, qint64> planBuffers(const Setup& setup, qint64 particleCapacity)
{
    const GridLayout layout(setup.cells);
    const qint64 cellField = kWord * layout.fineLength;
    const qint64 levelField = kWord * layout.totalLength;
    const qint64 tileField = kWord * (countOf(layout.tiles) + 1);
    const qint64 blockField = kWord * (countOf(layout.fine().blocks) + 1);
    const bool hasLoads = std::ranges::any_of(setup.scene.probes, &Probe::isLoad);

    QMap<QByteArray, qint64> plan{
        {"state", sizeof(State)},
        {"tally", sizeof(Tally)},
        {"order", kWord * particleCapacity},
        {"sums", kSumPlanes * cellField},
        {"faceMass", hasLoads ? 3 * cellField : kWord},
        {"impulses",
         2 * kWord * kImpulseSums *
             (kFirstSolid + qint64(setup.scene.obstacles.size() + setup.scene.inflows.size()) + 1)},
        {"cuts", qint64(sizeof(Cut)) * (setup.hasBodies() ? layout.fineLength : 1)},
        {"rows", 2 * levelField},
        {"residual", levelField},
        {"preconditioned", levelField},
        {"liquidBlocks", kWord * layout.totalBlocks},
        {"groupSums", 2 * kWord * kMostDotGroups},
        {"groupTotals",
         2 * kWord * gpu::groupsFor(std::max(tileField, blockField) / kWord, kScannedPerGroup)},
        {"readings", 4 * kWord * qint64(setup.scene.probes.size())},
        {"floorDensity", kWord * setup.cells.x},
    };
    for (const Stream& stream : particleStreams(setup.settings.scheme))
        plan[stream.sorted] = plan[stream.moved] = stream.entryBytes * particleCapacity;
    for (const char* name : {"faceVelocity", "faceKick", "faceAcceleration", "faceDrift"})
        plan[name] = 3 * cellField;
    for (const char* name : {"density", "rawDensity", "fullDensity", "openness", "contents", "pastContents",
                             "convergence", "pressure", "openingPressure", "pastPressure", "closingPressure",
                             "spreading", "smoothing", "direction", "directionImage"})
        plan[name] = cellField;
    for (const char* name : {"tileCounts", "tileStarts", "occupiedTiles"})
        plan[name] = tileField;
    for (const char* name : {"nearBlocks", "nearness", "blockHasLiquid", "blockStarts"})
        plan[name] = blockField;
    return plan;
}

Fields::Fields(gpu::Device& onDevice, const Setup& setup, const Bodies& bodies, qint64 particleCapacity)
    : device(onDevice), layout(setup.cells), capacity(particleCapacity), scheme(setup.settings.scheme)
{
    for (const auto& [name, bytes] : planBuffers(setup, capacity).asKeyValueRange())
        buffers[name] = device.storage(bytes);
    // From the scatter to the next gather, the moved particles are of no use.
    buffers["presentVelocities"] = buffers["movedVelocities"];
    // The solver's other names for parts of its buffers. The finest level is the reduced system's to use.
    buffers["coarseResidual"] = buffers["residual"];
    buffers["coarseCorrection"] = buffers["blackPreconditioned"] = buffers["preconditioned"];
    buffers["blackResidual"] = buffers["directionImage"];
    const size_t bodyCount = bodies.solids().size() + setup.scene.drains.size();
    buffers["bodies"] = device.storage(qint64(bodyCount) * qint64(sizeof(Body)));
    buffers["meshDistances"] = device.storage(gpu::bytesOfAll(bodies.meshDistances()));

    std::ranges::copy(layout.levels, params.levels);
    params.levelCount = int(layout.levels.size());
    params.firstSmallLevel = layout.firstSmallLevel;
    params.tiles = ivec4(layout.tiles, countOf(layout.tiles));
    buffers["params"] = device.uniforms(gpu::bytesOf(params));
}

void Fields::fitProbes(const Setup& setup)
{
    const QMap<QByteArray, qint64> plan = planBuffers(setup, capacity);
    for (const char* name : {"faceMass", "readings"})
        buffers[name] = device.storage(plan[name]);
}

gpu::Kernel Fields::kernel(const QString& name, const gpu::Bindings& others) const
{
    return {device, "tank/" + name, gpu::with(buffers, others)};
}

gpu::Kernel Fields::schemeKernel(const QString& name, const gpu::Bindings& others) const
{
    return kernel(scheme == Scheme::Apic ? name + "_apic" : name, others);
}

gpu::Buffer Fields::constants(int first, int second) const
{
    return device.uniforms(gpu::bytesOf(ivec4(first, second, 0, 0)));
}

qint64 Fields::groupsForList(int list) const
{
    const qint64 most = list == kOccupiedTiles
                            ? countOf(layout.tiles)
                            : countOf(layout.levels[std::max(list - kLiquidBlocks, 0)].blocks);
    const qint64 last = state.listSizes[list];
    return std::min({last == 0 ? most : last + last / 16 + 1, most, device.limits().groupsAlongAxis});
}

qint64 Fields::groupsForDot() const
{
    return std::min<qint64>(countOf(layout.fine().blocks), kMostDotGroups);
}

qint64 Fields::groupsForParticles() const
{
    constexpr qint64 kPerThread = 16;
    return std::max<qint64>(gpu::groupsFor(particleCount(), kPerThread * kGroupSize), 1);
}

} // namespace meniscus::tank
