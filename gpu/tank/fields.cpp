#include "gpu/tank/fields.h"
#include "core/tank/bodies/coupling.h"
#include "core/tank/liquid_terms.h"

namespace meniscus::tank {
namespace {

/// With the two parts of a paddle, whether there is one or not.
qint64 mostSolids(const TankScene& scene)
{
    return qint64(scene.obstacles.size() + scene.bodies.size() + scene.inflows.size()) + 2;
}

/// Or else it has a single entry.
gpu::Buffer perCellIf(bool isNeeded, Memory& memory, qint64 bytes)
{
    return isNeeded ? memory.perCell(bytes) : memory.take(bytes);
}

} // namespace

Particles::Particles(Memory& memory, Scheme ofScheme, qint64 room)
    : scheme(ofScheme),
      capacity(room),
      order(memory.alsoPerCell(kWord * capacity)),
      tileStarts(memory.perTile()),
      occupiedTiles(memory.perTile())
{
    const auto add = [&](const QByteArray& name, qint64 entryBytes) {
        // The sort borrows them by whole groups.
        const qint64 bytes = entryBytes * gpu::groupsFor(capacity, kParticlesPerGroup) * kParticlesPerGroup;
        streams.push_back({name, entryBytes, memory.take(bytes),
                           streams.empty() ? memory.alsoPerCell(bytes) : memory.take(bytes)});
    };
    add("positions", sizeof(Position));
    add("velocities", sizeof(Triple));
    if (scheme == Scheme::Apic)
        for (const char axis : {'X', 'Y', 'Z'})
            add(QByteArray("gradients") + axis, sizeof(Triple));
}

gpu::Bindings Particles::bindings() const
{
    gpu::Bindings all{{"order", order}, {"tileStarts", tileStarts}, {"occupiedTiles", occupiedTiles}};
    for (const Stream& stream : streams) {
        all[stream.name] = stream.sorted;
        all["moved" + stream.name.first(1).toUpper() + stream.name.sliced(1)] = stream.moved;
    }
    return all;
}

MacGrid::MacGrid(Memory& memory, const Setup& setup)
{
    const auto perBlock = [&] { return memory.perBlock(); };
    const auto perCell = [&] { return memory.perCell(); };
    const auto perFace = [&](qint64 headBytes = 0) { return memory.perCell(3 * kWord, headBytes); };
    blocks = {perBlock(), perBlock(), perBlock(), perBlock(), perBlock(), perBlock()};
    const qint64 airOfBlocks = kWord * kAirWords * (memory.layout().blocks() + 1); // see airSetsIn()
    flow = {perFace(), perFace(), perFace(), perFace(airOfBlocks), perCell()};
    water = {perCell(), perCell(), perCell(), perCell(),
             memory.perCellOnceNeeded(LiquidTerms(setup.settings).tension > 0)};
    pressures = {perCell(),
                 perCell(),
                 perCell(),
                 perCell(),
                 perCell(),
                 perCell(),
                 memory.take(kMostPockets * qint64(sizeof(Pocket))),
                 memory.take(kMostPockets * qint64(sizeof(PocketAir))),
                 perCell()};
}

gpu::Bindings MacGrid::Blocks::bindings() const
{
    return {{"nearBlocks", list},   {"nearness", nearness},         {"keepsPage", keepsPage},
            {"freshBlocks", fresh}, {"freshEntries", freshEntries}, {"freePages", freePages}};
}

gpu::Bindings MacGrid::Flow::bindings() const
{
    return {{"faceVelocity", velocity},
            {"faceKick", kick},
            {"faceAcceleration", acceleration},
            {"faceDrift", drift},
            {"smoothing", smoothing}};
}

gpu::Bindings MacGrid::Water::bindings() const
{
    return {{"rawDensity", rawDensity},
            {"density", density},
            {"contents", contents},
            {"pastContents", pastContents},
            {"tension", tension}};
}

gpu::Bindings MacGrid::Pressures::bindings() const
{
    return {{"pastPressure", past},       {"pressureTrend", trend},     {"closingPressure", closing},
            {"openingPressure", opening}, {"pressure", felt},           {"spreading", spreading},
            {"pockets", pockets},         {"pastPockets", pastPockets}, {"pocketLinks", pocketLinks}};
}

CutCells::CutCells(Memory& memory, const Setup& setup, const PackedMeshes& meshes)
    : bodies(memory.take(qint64(sizeof(Body)) * (mostSolids(setup.scene) + std::ssize(setup.scene.drains)))),
      nearSolids(memory.perBlock(kWord * kSolidWords)),
      meshDistances(memory.take(kWord * std::ssize(meshes.distances))),
      wallBins(memory.take(kWord * std::ssize(meshes.bins))),
      wallTriangles(memory.take(qint64(sizeof(WallTriangle)) * std::ssize(meshes.triangles))),
      cuts(perCellIf(setup.hasBodies(), memory, sizeof(Cut))),
      sights(perCellIf(setup.features() & kThinWalls, memory, sizeof(Sight))),
      holes(perCellIf(setup.features() & kDrains, memory, sizeof(Hole))),
      openness(memory.perCell()),
      fullDensity(memory.perCell())
{
}

gpu::Bindings CutCells::bindings() const
{
    return {{"bodies", bodies},
            {"nearSolids", nearSolids},
            {"meshDistances", meshDistances},
            {"wallBins", wallBins},
            {"wallTriangles", wallTriangles},
            {"cuts", cuts},
            {"sights", sights},
            {"holes", holes},
            {"openness", openness},
            {"fullDensity", fullDensity}};
}

Reactions::Reactions(Memory& memory, const Setup& setup)
    : faceMass(perCellIf(setup.bearsLoads(), memory, 3 * kWord)),
      impulses(memory.take(2 * kWord * kImpulseSums * (kFirstSolid + mostSolids(setup.scene)))),
      shears(memory.take(2 * kWord * 6 * (kFirstSolid + mostSolids(setup.scene))))
{
}

Coupling::Coupling(Memory& memory, const Setup& setup) : bodyCount(std::ssize(setup.scene.bodies))
{
    const qint64 bodies = std::max<qint64>(bodyCount, 1), most = std::max<qint64>(mostPatches(setup), 1);
    floaters = memory.take(bodies * qint64(sizeof(Floater)));
    responses = memory.take(bodies * qint64(sizeof(Response)));
    patches = memory.take(most * qint64(sizeof(Patch)));
    patchSums = memory.take(most * kPatchSums * kWord);
    jacobians = memory.take(most * 6 * kGroupSize * kWord);
    firstPatches = memory.perBlock();
}

gpu::Bindings Coupling::bindings() const
{
    return {{"floaters", floaters},   {"responses", responses}, {"patches", patches},
            {"patchSums", patchSums}, {"jacobians", jacobians}, {"firstPatches", firstPatches}};
}

} // namespace meniscus::tank
