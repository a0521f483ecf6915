#include "gpu/tank/fields.h"
#include "core/tank/bodies/coupling.h"

namespace meniscus::tank {
namespace {

/// With the two parts of a paddle, whether there is one or not.
qint64 mostSolids(const TankScene& scene)
{
    return qint64(scene.obstacles.size() + scene.bodies.size() + scene.inflows.size()) + 2;
}

} // namespace

Particles::Particles(Memory& memory, const GridLayout& layout, Scheme ofScheme, qint64 room)
    : scheme(ofScheme),
      capacity(room),
      tileStarts(memory.take(kWord * (countOf(layout.tiles) + 1))),
      occupiedTiles(memory.take(kWord * (countOf(layout.tiles) + 1)))
{
    const auto add = [&](const QByteArray& name, qint64 entryBytes) {
        streams.push_back(
            {name, entryBytes, memory.take(entryBytes * capacity), memory.take(entryBytes * capacity)});
    };
    add("positions", sizeof(Position));
    add("velocities", sizeof(Triple));
    if (scheme == Scheme::Apic)
        for (const char axis : {'X', 'Y', 'Z'})
            add(QByteArray("gradients") + axis, sizeof(Triple));
}

gpu::Bindings Particles::bindings() const
{
    gpu::Bindings all{{"tileStarts", tileStarts}, {"occupiedTiles", occupiedTiles}};
    for (const Stream& stream : streams) {
        all[stream.name] = stream.sorted;
        all["moved" + stream.name.first(1).toUpper() + stream.name.sliced(1)] = stream.moved;
    }
    return all;
}

MacGrid::MacGrid(Memory& memory, const GridLayout& layout)
{
    const auto perBlock = [&] { return memory.take(kWord * (countOf(layout.fine().blocks) + 1)); };
    const auto perCell = [&] { return memory.take(kWord * layout.fineLength); };
    const auto perFace = [&] { return memory.take(3 * kWord * layout.fineLength); };
    blocks = {perBlock(), perBlock()};
    flow = {perFace(), perFace(), perFace(), perFace(), perCell()};
    water = {perCell(), perCell(), perCell(), perCell(), perCell()};
    pressures = {perCell(),
                 perCell(),
                 perCell(),
                 perCell(),
                 perCell(),
                 memory.take(kMostPockets * qint64(sizeof(Pocket))),
                 memory.take(kMostPockets * qint64(sizeof(PocketAir))),
                 perCell()};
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
    return {{"pastPressure", past},       {"closingPressure", closing}, {"openingPressure", opening},
            {"pressure", felt},           {"spreading", spreading},     {"pockets", pockets},
            {"pastPockets", pastPockets}, {"pocketLinks", pocketLinks}};
}

CutCells::CutCells(Memory& memory, const GridLayout& layout, const Setup& setup, const PackedMeshes& meshes)
    : bodies(memory.take(qint64(sizeof(Body)) * (mostSolids(setup.scene) + std::ssize(setup.scene.drains)))),
      nearSolids(memory.take(kWord * kSolidWords * countOf(layout.fine().blocks))),
      meshDistances(memory.take(kWord * std::ssize(meshes.distances))),
      wallBins(memory.take(kWord * std::ssize(meshes.bins))),
      wallTriangles(memory.take(qint64(sizeof(WallTriangle)) * std::ssize(meshes.triangles))),
      cuts(memory.take(qint64(sizeof(Cut)) * (setup.hasBodies() ? layout.fineLength : 1))),
      sights(memory.take(qint64(sizeof(Sight)) * (setup.features() & kThinWalls ? layout.fineLength : 1))),
      holes(memory.take(qint64(sizeof(Hole)) * (setup.features() & kDrains ? layout.fineLength : 1))),
      openness(memory.take(kWord * layout.fineLength)),
      fullDensity(memory.take(kWord * layout.fineLength))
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

Reactions::Reactions(Memory& memory, const GridLayout& layout, const Setup& setup)
    : faceMass(memory.take(setup.bearsLoads() ? 3 * kWord * layout.fineLength : kWord)),
      impulses(memory.take(2 * kWord * kImpulseSums * (kFirstSolid + mostSolids(setup.scene)))),
      shears(memory.take(2 * kWord * 6 * (kFirstSolid + mostSolids(setup.scene))))
{
}

Coupling::Coupling(Memory& memory, const GridLayout& layout, const Setup& setup)
{
    const qint64 bodies = std::max<qint64>(std::ssize(setup.scene.bodies), 1),
                 most = std::max<qint64>(mostPatches(setup), 1);
    floaters = memory.take(bodies * qint64(sizeof(Floater)));
    responses = memory.take(bodies * qint64(sizeof(Response)));
    patches = memory.take(most * qint64(sizeof(Patch)));
    patchSums = memory.take(most * kPatchSums * kWord);
    jacobians = memory.take(most * 6 * kGroupSize * kWord);
    firstPatches = memory.take(setup.scene.bodies.empty() ? kWord : kWord * countOf(layout.fine().blocks));
}

gpu::Bindings Coupling::bindings() const
{
    return {{"floaters", floaters},   {"responses", responses}, {"patches", patches},
            {"patchSums", patchSums}, {"jacobians", jacobians}, {"firstPatches", firstPatches}};
}

} // namespace meniscus::tank
