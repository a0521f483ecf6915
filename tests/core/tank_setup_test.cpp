#include "core/preset/preset_file.h"
#include "core/tank/front.h"
#include "core/tank/seeding.h"
#include "tests/support/checks.h"
#include "tests/support/messages_and_files.h"

#include <array>
#include <numbers>

using namespace meniscus;
using namespace meniscus::tank;
using namespace meniscus::test;

namespace {

/// A tank of 20 × 10 × 8 cells of 0.1 m.
Setup tankWith(const QByteArray& scene, const QStringList& assignments = {})
{
    Preset preset = parsePreset(
        R"({"simulation": "tank", "knobs": {"tank.size": [2, 1, 0.8], "grid.cell_size": 0.1}, "scene": {)" +
            scene + "}}",
        {&tankType()}, {});
    for (const QString& assignment : assignments)
        applyAssignment(preset, assignment);
    return Setup(preset);
}

Setup tankOf(const QByteArray& liquid, const QStringList& assignments = {})
{
    return tankWith("\"liquid\": [" + liquid + ']', assignments);
}

} // namespace

class TankSetupTest : public QObject
{
    Q_OBJECT

private slots:
    void distancesToShapesAreEuclidean();
    void aShapesVolumeIsCutOffByTheRegion();
    void everyLatticePointHasItsOwnLevelAlongEachAxis();
    void aBoxOfWholeCellsIsFilledWithAnyCount();
    void aSurfaceCanLieWithinACell();
    void aSphereGetsParticlesForItsVolume();
    void overlapsAreFilledOnceByTheFirstShape();
    void liquidOutsideTheTankIsLeftOut();
    void aSizeNeedBeNoWholeNumberOfCells();
    void valuesThatDoNotGoTogetherAreRefused();
    void probesNameTheirColumnsAfterTheirUnits();
    void theFrontLiesWhereTheFloorStopsBeingWet();
    void aDropAheadOfTheFrontDoesNotCount();
};

#include "tank_setup_test.moc"

void TankSetupTest::distancesToShapesAreEuclidean()
{
    const Shape box = boxShape({{0, 0, 0}, {2, 4, 6}});
    QCOMPARE(signedDistance(box, {1, 0.25, 3}), -0.25);
    QCOMPARE(signedDistance(box, {1, 2, 8}), 2.0);
    QCOMPARE(signedDistance(box, {5, 8, 3}), 5.0);
    const Shape cylinder = cylinderShape({0, 0, 0}, {0, 0, 4}, 1);
    QCOMPARE(signedDistance(cylinder, {0, 0.5, 2}), -0.5);
    QCOMPARE(signedDistance(cylinder, {4, 0, 8}), 5.0);
    const Shape sphere = sphereShape({1, 1, 1}, 2);
    QCOMPARE(signedDistance(sphere, {1, 1, 1}), -2.0);
    QCOMPARE(signedDistance(sphere, {3, 4, 7}), 5.0);
    QCOMPARE(bounds(sphere).min, glm::dvec3(-1));
    QCOMPARE(bounds(sphere).max, glm::dvec3(3));
}

void TankSetupTest::aShapesVolumeIsCutOffByTheRegion()
{
    const Box region{{0, 0, 0}, {4, 4, 4}};
    QCOMPARE(volumeWithin(boxShape({{-1, 1, 3}, {2, 4, 9}}), region), 6.0);
    QCOMPARE(volumeWithin(boxShape({{5, 5, 0}, {6, 6, 1}}), region), 0.0);
    QCOMPARE(volumeWithin(sphereShape({2, 2, 2}, 1), region), 4.1887902047863905);
    QCOMPARE(volumeWithin(sphereShape({2, 2, 2}, 100), region), 64.0);
}

void TankSetupTest::everyLatticePointHasItsOwnLevelAlongEachAxis()
{
    for (int count = 1; count <= 64; ++count) {
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<double> levels;
            for (const glm::dvec3& point : cellLattice(count))
                levels.push_back(point[axis]);
            std::ranges::sort(levels);
            QCOMPARE(std::ssize(levels), count);
            for (int i = 0; i < count; ++i)
                QCOMPARE(levels[i], (i + 0.5) / count);
        }
    }
}

void TankSetupTest::aBoxOfWholeCellsIsFilledWithAnyCount()
{
    for (const quint32 perCell : {1, 8, 27, 33, 64}) {
        const Setup setup = tankOf(R"({"shape": "box", "min": [0.2, 0, 0.1], "max": [0.7, 0.3, 0.5]})",
                                   {QString("particles.per_cell=%1").arg(perCell)});
        const Seeding seeding = seedLiquid(setup);
        QCOMPARE(seeding.particleCount, 5 * 3 * 4 * perCell);
        QCOMPARE(setup.estimatedParticles(), 5.0 * 3 * 4 * perCell);
        QCOMPARE(seeding.cells.front().cell, 2 + 20 * 10 * 1u);
        QCOMPARE(seeding.cells.back().cell, 6 + 20 * (2 + 10 * 4u));

        quint32 nextId = 0;
        for (const SeedCell& cell : seeding.cells) {
            QCOMPARE(cell.firstId, nextId);
            nextId += cell.itemAndCount & 255;
        }
        QCOMPARE(nextId, seeding.particleCount);
    }
}

void TankSetupTest::aSurfaceCanLieWithinACell()
{
    const Setup setup = tankOf(R"({"shape": "box", "min": [0, 0, 0], "max": [2, 0.2375, 0.8]})");
    QCOMPARE(seedLiquid(setup).particleCount, 20 * 8 * (8 + 8 + 3u));
}

void TankSetupTest::aSphereGetsParticlesForItsVolume()
{
    const Setup setup = tankOf(R"({"shape": "sphere", "center": [1.013, 0.5, 0.4], "radius": 0.35})",
                               {"grid.cell_size=0.05"});
    const double expected = 4 * std::numbers::pi / 3 * 7 * 7 * 7 * 8;
    QCOMPARE_LT(std::abs(seedLiquid(setup).particleCount / expected - 1), 0.01);
}

void TankSetupTest::overlapsAreFilledOnceByTheFirstShape()
{
    const Seeding seeding = seedLiquid(tankOf(R"(
        {"shape": "box", "min": [0, 0, 0], "max": [0.4, 0.1, 0.1], "velocity": [3, 4, 0]},
        {"shape": "box", "min": [0.2, 0, 0], "max": [0.5, 0.1, 0.1]},
        {"shape": "box", "min": [0.1, 0, 0], "max": [0.2, 0.1, 0.1], "velocity": [99, 0, 0]})"));
    QList<uint> items;
    for (const SeedCell& cell : seeding.cells)
        items.append(cell.itemAndCount >> 8);
    QCOMPARE(items, QList<uint>({0, 0, 0, 0, 1}));
    QCOMPARE(seeding.particleCount, 40u);
    QCOMPARE(seeding.topSpeed, 5.0f);
}

void TankSetupTest::liquidOutsideTheTankIsLeftOut()
{
    const Setup setup = tankOf(R"({"shape": "box", "min": [-1e6, -1e6, -1e6], "max": [1e6, 0.2, 1e6]},
                                  {"shape": "sphere", "center": [5, 5, 5], "radius": 1})");
    QCOMPARE(seedLiquid(setup).particleCount, 20 * 2 * 8 * 8u);
    QCOMPARE(setup.warnings().size(), 1);
    VERIFY_CONTAINS(setup.warnings().front(), "scene.liquid[1] lies outside");
}

void TankSetupTest::aSizeNeedBeNoWholeNumberOfCells()
{
    QCOMPARE(tankOf("", {"tank.size=[0.3,0.7,0.6]"}).features(), 0U);
    const Setup setup = tankOf("", {"tank.size=[0.34,0.76,0.6]"});
    QCOMPARE(setup.cells, glm::ivec3(3, 8, 6));
    COMPARE_WITHIN(glm::distance(setup.extent(), {0.34, 0.76, 0.6}), 0, 1e-12);
    QCOMPARE(setup.warnings(), QStringList());
}

void TankSetupTest::valuesThatDoNotGoTogetherAreRefused()
{
    VERIFY_CONTAINS(refusalOf([] { tankOf("", {"grid.cell_size=1e-6"}); }), "2,000,000 cells along x");
    VERIFY_CONTAINS(refusalOf([] { tankOf("", {"tank.size=[1,1,0.01]"}); }), "Lower grid.cell_size");
    VERIFY_CONTAINS(refusalOf([] { tankOf(R"({"shape": "box", "min": [0, 1, 0], "max": [1, 0, 1]})"); }),
                    "scene.liquid[0]: the box");
    for (const QByteArray length : {"0", "1e-160", "1e-200", "5e-324"}) {
        const QByteArray cylinder =
            R"({"shape": "cylinder", "radius": 1, "from": [0, 0, 0], "to": [0, )" + length + ", 0]}";
        VERIFY_CONTAINS(refusalOf([&] { tankOf(cylinder); }), "the cylinder has no length");
    }
    VERIFY_CONTAINS(refusalOf([] { tankWith(R"("probes": [{"kind": "front", "name": " "}])"); }),
                    "scene.probes[0]: the name is empty");
    VERIFY_CONTAINS(refusalOf([] { tankWith(R"("probes": [{"kind": "front", "name": "center_x"}])"); }),
                    "\"center_x_m\"");
}

void TankSetupTest::probesNameTheirColumnsAfterTheirUnits()
{
    const Setup setup = tankWith(R"("probes": [{"kind": "height", "name": "a", "at": [1, 0, 0.4]},
        {"kind": "pressure", "name": "a", "at": [9, 0, 0.4]}, {"kind": "front", "name": "tip"}])");
    QStringList keys;
    for (const Metric& metric : setup.metrics())
        keys.append(metric.key);
    QCOMPARE(keys.last(3), QStringList({"a_m", "a_pa", "tip_m"}));
    QCOMPARE(setup.warnings().size(), 1);
    VERIFY_CONTAINS(setup.warnings().front(), "\"a\" lies outside");
}

void TankSetupTest::theFrontLiesWhereTheFloorStopsBeingWet()
{
    // The scatter's tent blurs a layer's end into two parabolas.
    for (const float thickness : {1.0F, 0.6F, 0.3F}) {
        for (int tenths = 40; tenths < 50; ++tenths) {
            std::vector<float> density;
            for (int x = 0; x < 8; ++x) {
                const float depth = std::clamp(float(tenths - 10 * x - 5) / 10, -1.0F, 1.0F);
                density.push_back(thickness * (0.5F + depth - depth * std::abs(depth) / 2));
            }
            COMPARE_WITHIN(frontOfWater(density), tenths / 10.0, 0.125);
        }
    }
    QCOMPARE(frontOfWater(std::array{0.0f, 1.0f, 1.0f}), 3.0);
    QCOMPARE(frontOfWater(std::array{0.0f, 0.0625f, 0.0f}), 0.0);
}

void TankSetupTest::aDropAheadOfTheFrontDoesNotCount()
{
    QCOMPARE(frontOfWater(std::array{1.0f, 1.0f, 0.5f, 0.0f, 0.0f, 1.0f, 0.0f}), 2.5);
}

QTEST_GUILESS_MAIN(TankSetupTest)
