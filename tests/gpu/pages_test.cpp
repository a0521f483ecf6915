// The grid's memory follows the water, and the results are those of a grid that has all its pages.
#include "tests/support/checks.h"
#include "tests/support/messages_and_files.h"
#include "tests/support/scenes.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <QScopeGuard>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kCell = 0.02;

/// The plain path keeps a page for every block.
const QString kAllPages = R"(, "transfer.scatter": "simple")";

QString slice(double length, double height, const QString& more = {})
{
    return sized({length, height, 2 * kCell}, kCell, 0.01, more);
}

qint64 pagesOf(const TankRig& rig)
{
    return rig.simulation.context().layout().pages();
}

/// A small pool whose particles fly apart without weight, until each has blocks of its own.
struct Burst : TankRig
{
    explicit Burst(const QString& more = {})
        : TankRig(slice(5, 5, kWeightless + more), SceneLists{.liquid = {rod({2.5, 2.5}, 0.06)}}.text())
    {
        std::mt19937 engine(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
        std::vector<glm::vec3> places, velocities;
        for (int i = 0; i < 60; ++i) {
            const glm::vec3 way(std::cos(i * 2.4), std::sin(i * 2.4), 0);
            places.push_back(glm::vec3(2.5, 2.5, kCell) + 0.15F * way);
            velocities.push_back(way * float(1 + engine() % 100 * 0.03));
        }
        simulation.replaceWater(places, velocities);
    }
};

} // namespace

class PagesTest : public QObject
{
    Q_OBJECT

private slots:
    void airTakesNextToNoMemory()
    {
        const auto bytesFor = [](double height) {
            const qint64 before = device().allocatedBytes();
            const TankRig rig(sized({0.8, height, 0.8}, kCell, 0.01), pool({0.8, 0.16, 0.8}));
            return double(device().allocatedBytes() - before);
        };
        const double moreCells = 40 * 40 * 200;
        QCOMPARE_LT((bytesFor(8) - bytesFor(4)) / moreCells, 6);
    }

    void waterThatMovesOnGivesItsPagesBack()
    {
        TankRig rig(
            slice(12, 1, kWeightless),
            SceneLists{.liquid = {rod({0.3, 0.5}, 0.1, {vectorField("velocity", {8, 0, 0})})}}.text());
        const qint64 pages = pagesOf(rig);
        rig.runFor(0.6);
        COMPARE_RELATIVE(rig["center_x_m"], 0.3 + 8 * rig.time(), 1e-3);
        QCOMPARE(pagesOf(rig), pages);
    }

    void theGridGrowsWithoutATraceInTheResult()
    {
        Burst paged, whole(kAllPages);
        const qint64 pages = pagesOf(paged);
        const Memento start = paged.simulation.keep();
        for (Burst* rig : {&paged, &whole})
            rig->step(25);
        QCOMPARE_GT(pagesOf(paged), 1.5 * pages);
        QCOMPARE_LT(pagesOf(paged), pagesOf(whole) / 2);
        const quint64 hash = whole.simulation.stateHash();
        QCOMPARE(paged.simulation.stateHash(), hash);

        paged.simulation.recall(start);
        paged.step(20);
        Burst resumed;
        resumed.simulation.restoreState(paged.simulation.saveState());
        resumed.step(5);
        QCOMPARE(resumed.simulation.stateHash(), hash);
    }

    /// Most of its air is far from the water and from the walls. The water outside stands higher.
    void aChamberOfAirHasPagesAllThrough()
    {
        const QString scene =
            SceneLists{.liquid = {slab({0, 0}, {3, 0.12}), slab({0, 0.12}, {0.2, 0.4})},
                       .obstacles = {slab({0.2, 0.06}, {0.3, 2.7}), slab({0.2, 2.7}, {3, 2.8})}}
                .text();
        TankRig paged(slice(3, 8), scene), whole(slice(3, 8, kAllPages), scene);
        for (TankRig* rig : {&paged, &whole})
            rig->step(4);
        QCOMPARE(paged.simulation.context().state().pocketCount, 1);
        QCOMPARE_LT(pagesOf(paged), pagesOf(whole));
        QCOMPARE(paged.simulation.stateHash(), whole.simulation.stateHash());
    }

    void aTankThatOutgrowsItsDeviceStopsBetweenTwoSteps()
    {
        Burst rig;
        const auto lift = qScopeGuard([] { device().setMemoryBudget({}); });
        device().setMemoryBudget(device().allocatedBytes() + 4'000'000);
        int steps = 0;
        try {
            for (; steps < 40; ++steps) {
                rig.simulation.makeRoom();
                rig.step();
            }
            QFAIL("It never ran out of memory.");
        } catch (const Error& error) {
            VERIFY_CONTAINS(error.message(), "Raise grid.cell_size");
        }
        device().setMemoryBudget({});
        Burst resumed, unbroken;
        resumed.simulation.restoreState(rig.simulation.saveState());
        resumed.step(2);
        unbroken.step(steps + 2);
        QCOMPARE(resumed.simulation.stateHash(), unbroken.simulation.stateHash());
    }

    void surfaceTensionGetsItsFieldWhenItIsTurnedOn()
    {
        const QString knobs =
            sized({0.04, 0.04, 0.002}, 0.001, 0.001, kWeightless + R"(, "physics.surface_tension": %1)");
        const QString scene = SceneLists{.liquid = {slab({0.012, 0.016}, {0.028, 0.024})}}.text();
        TankRig late(knobs.arg(0), scene), early(knobs.arg(0.07), scene);
        late.set("physics.surface_tension=0.07");
        for (TankRig* rig : {&late, &early})
            rig->step(3);
        QCOMPARE_GT(early["max_speed_m_s"], 0.01);
        COMPARE_RELATIVE(late["kinetic_energy_j"], early["kinetic_energy_j"], 0.01);
    }
};

MENISCUS_GPU_TEST(PagesTest)
#include "pages_test.moc"
