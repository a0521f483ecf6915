// The tank repeats bit for bit, and copes with the edges of what it allows.
#include "core/error.h"
#include "gpu/tank/tank_module.h"
#include "gpu/tank/tank_state.h"
#include "tests/support/checks.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Fast enough for several substeps, with a ball that enters and leaves blocks of its own.
Preset splash(const QString& knobs = {})
{
    return tankPreset(R"("tank.size": [3.3, 2.1, 0.5], "grid.cell_size": 0.1, "time.step": 0.04)" + knobs,
                      R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.8, 1.2, 0.5]},
                                    {"shape": "sphere", "center": [3, 1.8, 0.25], "radius": 0.2, "velocity": [-6, 1, 0]}],
                         "probes": [{"name": "p", "kind": "pressure", "at": [0.2, 0, 0.2]}])");
}

quint64 hashAfter(const Preset& preset, int steps)
{
    TankRig rig(preset);
    rig.step(steps);
    return rig.simulation.stateHash();
}

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

bool isFinite(const TankRig& rig)
{
    return std::ranges::all_of(rig.simulation.measure(), [](double value) { return std::isfinite(value); });
}

} // namespace

class TankBehaviourTest : public QObject
{
    Q_OBJECT

private slots:
    void aSolveKeepsTheResidualOfEachIteration()
    {
        TankRig rig(R"("tank.size": [1, 1, 0.5], "grid.cell_size": 0.1, "time.step": 0.02,
                       "pressure.solver": "cg", "pressure.tolerance": 0, "pressure.max_iterations": 8)",
                    pool({0.5, 0.7, 0.5}));
        rig.step();
        const QList<QPointF> residuals = rig.simulation.convergence().value_or(Convergence()).residuals;
        QCOMPARE(residuals.size(), 9);
        QCOMPARE(residuals[3].x(), 3);
        // A change of a knob repeats the solve, which ends by computing b - Ax afresh.
        rig.set("pressure.max_iterations=3");
        const meniscus::tank::Solve& solve = rig.simulation.projection().pressure().scalars();
        COMPARE_RELATIVE(residuals[3].y(), std::sqrt(solve.trueResidualSquared / solve.rhsSquared), 1e-3);
    }

    void sameRunGivesTheSameHashOnEitherScatter()
    {
        const quint64 hash = hashAfter(splash(), 24);
        QCOMPARE(hashAfter(splash(), 24), hash);
        QCOMPARE(hashAfter(splash(R"(, "transfer.scatter": "simple")"), 24), hash);
        QCOMPARE_NE(hashAfter(splash(), 23), hash);
        QCOMPARE_NE(hashAfter(splash(R"(, "random.seed": 2)"), 24), hash);
    }

    void restoredStateContinuesBitForBit()
    {
        TankRig whole(splash());
        whole.step(12);
        const QByteArray halfway = whole.simulation.saveState();
        const std::vector<double> halfwayMetrics = whole.simulation.measure();
        whole.step(12);
        const quint64 hash = whole.simulation.stateHash();
        const std::vector<double> metrics = whole.simulation.measure();

        TankRig fresh(splash());
        for (TankRig* rig : {&fresh, &whole}) {
            rig->simulation.restoreState(halfway);
            QCOMPARE(rig->simulation.measure(), halfwayMetrics);
            rig->step(12);
            QCOMPARE(rig->simulation.stateHash(), hash);
            QCOMPARE(rig->simulation.measure(), metrics);
        }
    }

    void changingScatterDuringARunChangesNoBit()
    {
        TankRig rig(splash());
        for (const char* path : {"simple", "tiled", "simple"}) {
            rig.step(4);
            rig.set(QString("transfer.scatter=") + path);
        }
        rig.step(4);
        QCOMPARE(rig.simulation.stateHash(), hashAfter(splash(), 16));
    }

    void stateOfAnotherTankIsRefused()
    {
        TankRig rig(splash());
        const quint64 hash = rig.simulation.stateHash();
        const QByteArray other = TankRig("", pool({0.2, 0.2, 0.2})).simulation.saveState();
        QVERIFY(errorOf([&] { rig.simulation.restoreState(other); }).contains("another tank"));
        QVERIFY(errorOf([&] { rig.simulation.restoreState(other.chopped(9)); }).contains("damaged"));
        QCOMPARE(rig.simulation.stateHash(), hash);
    }

    void zeroToleranceRunsEveryIterationInSilence()
    {
        TankRig rig(splash(R"(, "pressure.tolerance": 0, "pressure.max_iterations": 90)"));
        rig.step(2);
        QCOMPARE(rig["pressure_iterations"], 90);
        QCOMPARE_LT(rig["pressure_true_residual"], 1e-4);
        QCOMPARE(rig.simulation.takeWarnings(), QStringList());
    }

    /// Plain CG needs iterations in proportion to the depth in cells, and multigrid must not.
    void aFinerGridTakesHardlyMoreIterations()
    {
        const auto firstSolve = [](double cell) {
            TankRig rig(sized({1.6, 1.6, 4 * cell}, cell, 0.002, R"(, "particles.per_cell": 1)"),
                        pool({1, 1.4, 1}));
            rig.set("physics.gravity=[5,-5,0]"); // so that the start's pressure is of no use
            rig.step();
            return rig["pressure_iterations"];
        };
        const double coarse = firstSolve(0.05);
        const double fine = firstSolve(0.0125);
        QCOMPARE_LE(fine, 12);
        QCOMPARE_LE(fine, 1.6 * coarse);
    }

    /// The solve takes a short cut through blocks of open water, and the true residual doesn't.
    void aPoolWithOpenWaterInItsMiddleIsSolvedAsTruly()
    {
        TankRig rig(sized({1.2, 1.2, 1.2}, 0.05, 0.002, R"(, "particles.per_cell": 1)"),
                    pool({1.2, 1.1, 1.2}));
        rig.set("physics.gravity=[5,-5,3]");
        rig.step();
        const auto& plans = rig.simulation.projection().scratch().matrix.blockPlans;
        const QByteArray bytes = gpu::download(device(), plans);
        constexpr size_t kRegularWord = 27;
        int regular = 0;
        for (size_t entry = 0; entry < rig.simulation.context().state().listSizes[tank::kLiquidBlocks];
             ++entry)
            regular += gpu::viewAs<int>(bytes)[entry * tank::kPlanWords + kRegularWord];
        QCOMPARE(regular, 1);
        QCOMPARE_LE(rig["pressure_true_residual"], 1.1e-4);
        QCOMPARE_LE(rig["pressure_iterations"], 12);
    }

    void aSolveStartsFromTheLastOnesAnswer()
    {
        TankRig rig(sized({0.8, 0.8, 0.2}, 0.05, 0.01, R"(, "particles.jitter": 0)"), pool({1, 0.6, 1}));
        // From no pressure at all, the first residual would be 1.
        rig.step(5);
        QCOMPARE_LT(rig.simulation.convergence().value_or(Convergence()).residuals.value(0, {0, 1}).y(),
                    0.01);
    }

    void missedToleranceWarnsOnce()
    {
        TankRig rig(splash(R"(, "pressure.max_iterations": 1)"));
        rig.step(3);
        QCOMPARE_GT(rig["pressure_residual"], 1e-4);
        QCOMPARE(rig.simulation.takeWarnings().filter("pressure.max_iterations").size(), 1);
    }

    void substepsKeepToTheCflLimit_data()
    {
        // 10 m/s for 0.05 s is 5 cells.
        QTest::addColumn<double>("radius");
        QTest::addColumn<int>("substeps");
        QTest::newRow("a ball") << 0.2 << 7;
        QTest::newRow("spray, which may go twice as far") << 0.04 << 4;
    }

    void substepsKeepToTheCflLimit()
    {
        QFETCH(double, radius);
        QFETCH(int, substeps);
        TankRig rig(
            R"("tank.size": [2, 0.8, 0.8], "grid.cell_size": 0.1, "time.step": 0.05, "time.max_cfl": 0.8, "physics.gravity": [0, 0, 0])",
            QString(
                R"("liquid": [{"shape": "sphere", "center": [0.4, 0.4, 0.4], "radius": %1, "velocity": [10, 0, 0]}])")
                .arg(radius));
        const double start = rig["center_x_m"];
        rig.step();
        QCOMPARE(rig["substeps"], substeps);
        COMPARE_WITHIN(rig["center_x_m"] - start, 0.5, 1e-4);
    }

    void divergenceStopsTheRunWithAMessage()
    {
        for (const float speed : {std::numeric_limits<float>::quiet_NaN(), 1e12f}) {
            TankRig rig(splash());
            tank::TankState state = tank::TankState::fromBytes(rig.simulation.saveState());
            std::memcpy(state.streams[1].data(), &speed, sizeof speed);
            state.topSpeed = std::fmax(state.topSpeed, speed);
            rig.simulation.restoreState(state.toBytes());
            QVERIFY(errorOf([&] { rig.step(3); }).contains("diverged"));
        }
    }

    void emptyTankAndSingleDropRun()
    {
        TankRig empty(R"("grid.cell_size": 0.1)", R"("probes": [{"name": "f", "kind": "front"}])");
        empty.step(2);
        QVERIFY(isFinite(empty));
        QCOMPARE(empty["particles"] + empty["volume_m3"] + empty["f_m"], 0);

        TankRig drop(R"("grid.cell_size": 0.1, "particles.per_cell": 1, "time.step": 0.04)",
                     R"("liquid": [{"shape": "sphere", "center": [0.55, 0.95, 0.35], "radius": 0.02}])");
        drop.runFor(1);
        QVERIFY(isFinite(drop));
        QCOMPARE(drop["particles"], 1);
        QCOMPARE_LT(drop["center_y_m"], 0.1);
    }

    void sealedFullTankHasHydrostaticPressure()
    {
        for (const char* solver : {"mgpcg", "cg"}) {
            TankRig rig(
                QString(R"("tank.size": [0.9, 1.2, 0.5], "grid.cell_size": 0.1, "pressure.solver": "%1")")
                    .arg(solver),
                pool({9, 9, 9}) + R"(, "probes": [{"name": "top", "kind": "pressure", "at": [0.4, 1.15, 0.2]},
                                                          {"name": "floor", "kind": "pressure", "at": [0.4, 0, 0.2]}])");
            rig.step(10);
            COMPARE_WITHIN(rig["top_pa"], 0, 10);
            COMPARE_RELATIVE(rig["floor_pa"], 1000 * 9.81 * 1.15, 0.01);
            QCOMPARE_LT(rig["max_speed_m_s"], 1e-3);
            QCOMPARE(rig.simulation.takeWarnings(), QStringList());
        }
    }

    /// The solves work in the buffer where the particles that have left are marked.
    void everySolverConvergesWhileWaterDrains()
    {
        for (const char* solver : {"mgpcg", "cg"}) {
            TankRig rig(
                QString(R"("tank.size": [1.2, 1, 0.8], "grid.cell_size": 0.1, "pressure.solver": "%1")")
                    .arg(solver),
                pool({1.2, 0.7, 0.8}) +
                    R"(, "drains": [{"shape": "box", "min": [0.5, 0.1, 0], "max": [0.8, 0.4, 0.8]}])");
            const double atStart = rig["particles"];
            for (int step = 0; step < 20; ++step) {
                rig.step();
                QCOMPARE_LT(rig["pressure_true_residual"], 1e-3);
            }
            QCOMPARE_LT(rig["particles"], 0.95 * atStart);
            QCOMPARE(rig.simulation.takeWarnings(), QStringList());
        }
    }

    void tankTooLargeForTheDeviceIsRefusedUnallocated()
    {
        const qint64 before = device().allocatedBytes();
        for (const auto& [cell, size] : {std::pair(0.01, "800×800×800"), {0.001, "512,000,000,000 cells"}}) {
            const Preset huge = tankPreset(sized({8, 8, 8}, cell, 0.01), pool({8, 7, 8}));
            const QString message = errorOf([&] { tank::tankModule().check(device(), huge); });
            QVERIFY2(message.contains(size) && message.contains("Raise grid.cell_size"), qPrintable(message));
        }
        QCOMPARE(device().allocatedBytes(), before);
    }

    void waterTurnsToPitchAsItRuns()
    {
        // It falls on a pocket of air, which holds it. Then the walls do.
        TankRig rig(
            sized({0.16, 0.32, 0.04}, 0.02, 0.005),
            R"("liquid": [{"shape": "box", "min": [0, 0.1, 0], "max": [0.16, 0.24, 0.04], "velocity": [0, -1, 0]}])");
        rig.step(2);
        QCOMPARE(rig.simulation.context().state().pocketCount, 1U);
        QCOMPARE_GT(rig.rmsSpeed(), 0.5);
        rig.set("physics.viscosity=100000");
        rig.set("physics.surface_tension=5");
        rig.step(6);
        QCOMPARE_LT(rig.rmsSpeed(), 0.02);
        // Nothing of the viscous solve may be left over for the next time.
        QCOMPARE_GT(rig.simulation.viscousIterations(), 0);
        rig.set("physics.viscosity=0");
        QCOMPARE(rig.simulation.viscousIterations(), 0);
    }
};

MENISCUS_GPU_TEST(TankBehaviourTest)
#include "tank_behaviour_test.moc"
