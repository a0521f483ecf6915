// Where water comes in and goes out, and where it can do neither.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"
#include "tests/support/test_device.h"

#include "core/error.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kStep = 1.0 / 120;
constexpr double kCell = 0.02;

/// Of a pool with this area, by Torricelli's law. `below` is the pool's depth under the hole.
double dischargeCoefficient(TankRig& rig, double poolArea, double holeArea, double below, double seconds)
{
    const auto rootOfHead = [&] { return std::sqrt(rig.mass() / 1000 / poolArea - below); };
    rig.runFor(0.1);
    const double start = rig.time();
    const double before = rootOfHead();
    rig.runFor(seconds);
    return 2 * (before - rootOfHead()) / std::sqrt(2 * 9.81) / (rig.time() - start) * poolArea / holeArea;
}

QString cylinder(const glm::dvec3& from, const glm::dvec3& to, double radius)
{
    return QString(R"({"shape": "cylinder", %1, %2, "radius": %3})")
        .arg(vectorField("from", from), vectorField("to", to))
        .arg(radius);
}

} // namespace

class OpeningsTest : public QObject
{
    Q_OBJECT

private slots:
    void aDrainInAWallIsAHoleOfItsOwnSize_data()
    {
        QTest::addColumn<QString>("wall");
        QTest::addColumn<double>("cells");
        QTest::newRow("one cell") << "floor" << 1.0;
        QTest::newRow("four cells") << "floor" << 4.0;
        QTest::newRow("sticking out") << "proud" << 2.3;
        QTest::newRow("in a side") << "side" << 1.7;
        QTest::newRow("in a thin floor") << "thin" << 2.0;
        QTest::newRow("in a thick floor") << "thick" << 2.6;
    }

    void aDrainInAWallIsAHoleOfItsOwnSize()
    {
        QFETCH(QString, wall);
        QFETCH(double, cells);
        const double radius = cells * kCell / 2;
        const double floor = wall.startsWith("th") ? 0.047 : 0;
        SceneLists scene{.liquid = {box({0, floor, 0}, {1, floor + 0.24, 1})},
                         .drains = {wall == "side"
                                        ? cylinder({-0.02, 0.063, 0.107}, {0, 0.063, 0.107}, radius)
                                        : cylinder({0.113, floor - 0.02, 0.107},
                                                   {0.113, wall == "proud" ? 0.008 : floor, 0.107}, radius)}};
        if (floor > 0)
            scene.obstacles = {box({-1, wall == "thin" ? floor - 0.001 : -1, -1}, {1, floor, 1})};
        TankRig rig(sized({0.24, 0.34, 0.22}, kCell, kStep), scene.text());
        const double coefficient = dischargeCoefficient(rig, 0.24 * 0.22, std::numbers::pi * radius * radius,
                                                        wall == "side" ? 0.063 : 0, 0.8 / cells);
        qInfo("%.3f", coefficient);
        COMPARE_WITHIN(coefficient, 0.65, 0.1);
    }

    void aHoleFarSmallerThanACellPassesWater()
    {
        TankRig rig(sized({0.08, 0.34, 0.08}, kCell, 2 * kStep),
                    SceneLists{.liquid = {box({0, 0, 0}, {1, 0.3, 1})},
                               .drains = {cylinder({0.033, -0.02, 0.047}, {0.033, 0, 0.047}, 0.003)}}
                        .text());
        COMPARE_WITHIN(dischargeCoefficient(rig, 0.08 * 0.08, std::numbers::pi * 0.003 * 0.003, 0, 3), 0.65,
                       0.15);
    }

    void anEditBringsBackNothingThatHasDrained()
    {
        TankRig rig(
            sized({0.4, 0.24, 0.04}, kCell, kStep),
            SceneLists{.liquid = {slab({0, 0}, {0.4, 0.2})}, .drains = {slab({0.3, 0}, {0.4, 0.1})}}.text());
        for (const char* edit :
             {"physics.wall_friction=0.1", "transfer.scatter=simple", "transfer.flip_blend=0.5"}) {
            rig.step(5);
            const quint64 hash = rig.simulation.stateHash();
            rig.set(edit);
            QCOMPARE(rig.simulation.stateHash(), hash);
        }
    }

    void anOutletAsLargeAsItsChannelDoesNotChokeIt()
    {
        const QString velocity = vectorField("velocity", {2, 0, 0});
        TankRig rig(sized({0.6, 0.24, 0.04}, kCell, kStep),
                    SceneLists{.inflows = {slab({0, 0}, {0.04, 0.06}, {velocity})},
                               .drains = {slab({0.6, 0}, {0.62, 0.24})},
                               .probes = {probe("h", "height", {0.5, 0, 0.02})}}
                        .text());
        rig.runFor(1);
        COMPARE_RELATIVE(rig["h_m"], 0.06, 0.1);
    }

    void aNozzlePausesInAFullVesselUntilThereIsRoom_data()
    {
        QTest::addColumn<QString>("vessel");
        const glm::dvec3 low(0.053, 0.047, -0.1), high(0.253, 0.207, 0.1);
        QTest::newRow("thick") << meshOf(objBox(low - 0.06, high + 0.06) + objBox(low, high, true));
        QTest::newRow("a sheet") << meshOf(objBox(low, high), {R"("treat_as": "sheet")"});
    }

    void aNozzlePausesInAFullVesselUntilThereIsRoom()
    {
        QFETCH(QString, vessel);
        const QString knobs = sized({0.4, 0.32, 0.04}, kCell, kStep, R"(, "air.pressure": 0)");
        const QString scene =
            SceneLists{.liquid = {slab({0.053, 0.047}, {0.253, 0.17})},
                       .obstacles = {vessel},
                       .inflows = {slab({0.12, 0.08}, {0.18, 0.12}, {vectorField("velocity", {0, 0.5, 0})})},
                       .drains = {slab({0.06, 0.16}, {0.11, 0.2}, {R"("start": 0.7)"})},
                       .probes = {probe("p", "pressure", {0.08, 0.07, 0.02})}}
                .text();
        TankRig rig(knobs, scene);
        QCOMPARE_LT(highestOf(record(rig, 0.6)["p_pa"]), 20'000);
        VERIFY_CONTAINS(rig.simulation.takeWarnings().join(' '),
                        "scene.inflows[0] has filled a sealed space");
        // The grid sees no air that is thinner than half a cell.
        COMPARE_WITHIN(rig.mass() / 1000, (0.2 * 0.16 - 0.06 * 0.04) * 0.04, 0.2 * 0.04 * kCell / 2);

        TankRig resumed(knobs, scene);
        resumed.simulation.restoreState(rig.simulation.saveState());
        const uint lastId = rig.particles().rbegin()->first;
        rig.step(30);
        resumed.step(30);
        QCOMPARE_GT(rig.particles().rbegin()->first, lastId + 50);
        QCOMPARE(resumed.simulation.stateHash(), rig.simulation.stateHash());
    }

    void aPistonThatLeavesNoRoomEndsTheRun_data()
    {
        QTest::addColumn<double>("back");
        QTest::newRow("thick") << -1.0;
        QTest::newRow("thin") << 0.099;
    }

    void aPistonThatLeavesNoRoomEndsTheRun()
    {
        QFETCH(double, back);
        TankRig rig(sized({0.4, 0.16, 0.04}, kCell, kStep),
                    SceneLists{.liquid = {slab({0.1, 0}, {0.4, 0.12})},
                               .obstacles = {slab({back, -1}, {0.1, 1},
                                                  {kNamedIt, vectorField("velocity", {0.25, 0, 0})})}}
                        .text());
        const double mass = rig.mass();
        try {
            rig.runFor(1);
            QFAIL("The water was crammed in.");
        } catch (const Error& error) {
            QCOMPARE(error.kind(), Error::Kind::RunFailed);
            VERIFY_CONTAINS(error.message(),
                            R"(scene.obstacles[0] ("it") leaves the water nowhere to go at 0.)");
        }
        COMPARE_WITHIN(rig.simulation.rig().seconds(), 0.3 * (1 - 0.12 / 0.16) / 0.25, 0.04);
        QCOMPARE(rig.mass(), mass);
    }
};

MENISCUS_GPU_TEST(OpeningsTest)
#include "openings_test.moc"
