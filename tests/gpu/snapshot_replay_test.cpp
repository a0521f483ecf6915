// The three real simulations go on from a snapshot or a rewind, or past an edit that they don't feel, as if
// unbroken. The profiler counts their substeps.
#include "core/preset/preset_file.h"
#include "gpu/glass/glass_module.h"
#include "gpu/springs/springs_module.h"
#include "gpu/tank/tank_module.h"
#include "tests/support/fake_lab.h"
#include "tests/support/test_device.h"

#include <QTest>

using namespace meniscus;

namespace {

struct RealLab
{
    RealLab(const QString& name, const QString& assignment)
    {
        Preset preset = lab.read(name);
        applyAssignment(preset, assignment);
        lab.load(preset);
        lab.attach(factory);
    }

    /// Returns the hash of the state after them.
    quint64 step(int count)
    {
        const LiveRun& run = lab.current().run;
        for (const qint64 goal = run.steps + count; run.steps < goal && run.failure.isEmpty();) {
            lab.step();
            lab.advance(0);
        }
        return test::stateHashIn(lab);
    }

    quint64 goTo(qint64 steps)
    {
        lab.goToStep(steps);
        while (lab.current().run.isSeeking)
            lab.advance(0);
        return test::stateHashIn(lab);
    }

    const gpu::Modules modules{tank::tankModule(), springs::springsModule(), glass::glassModule()};
    gpu::DeviceFactory factory{test::device(), modules};
    Lab lab{gpu::typesOf(modules), defaultPreset(*modules.front().type)};
};

} // namespace

class SnapshotReplayTest : public QObject
{
    Q_OBJECT

private slots:
    void theProfilerCountsTheSubstepsThatTheMetricsGive()
    {
        for (const auto& [name, assignment] : {std::pair("dam-break", "grid.cell_size=0.06"),
                                               {"springs-water", "random.seed=2"},
                                               {"glass", "random.seed=2"}}) {
            RealLab real(name, assignment);
            const bool isTank = real.lab.preset().type == real.modules.front().type;
            // Plain CG makes the solves take several pieces.
            QVERIFY(!isTank || real.lab.setKnobs({{"time.step", 0.05}, {"pressure.solver", QString("cg")}}));
            real.step(6);
            const auto& [run, timeline] = std::tie(real.lab.current().run, real.lab.current().timeline);
            double reported = isTank ? 0 : 6;
            for (const QPointF point : run.history.curve(
                     std::ranges::find(run.metrics, "substeps", &Metric::key) - run.metrics.begin()))
                reported += point.y();
            const size_t pressure =
                std::ranges::find(timeline.passes(), "pressure", &Pass::name) - timeline.passes().begin();
            int substeps = 0;
            int solves = 0;
            for (const Timeline::Sample& sample : timeline.samples()) {
                substeps += sample.substeps;
                solves += sample.runs(pressure);
            }
            QCOMPARE(substeps, reported);
            QVERIFY(!isTank || (substeps > 6 && solves == substeps));
        }
    }

    void probesAndNamesChangeAsTheRunGoes()
    {
        RealLab plain("obstacle-course", "grid.cell_size=0.06"),
            edited("obstacle-course", "grid.cell_size=0.06");
        Lab& lab = edited.lab;
        const auto probe = [](const char* kind, const char* name) {
            return Values{{"kind", QString(kind)}, {"name", QString(name)}};
        };
        const auto curveOf = [](const Lab& of, const QString& key) {
            const std::vector<Metric> all = of.simulation()->metrics;
            return of.current().run.history.curve(std::ranges::find(all, key, &Metric::key) - all.begin());
        };
        Scene scene = lab.preset().scene;
        scene["probes"] = {probe("front", "edge"), probe("force", "load")};
        QVERIFY(plain.lab.setScene(scene));
        scene["probes"] = {probe("front", "gone"), probe("front", "tip")};
        QVERIFY(lab.setScene(scene));
        edited.step(3);
        lab.takeSnapshot();

        for (QList<Values>& items : scene)
            items[0]["name"] = QString("other");
        scene["probes"][1]["name"] = QString("edge");
        QVERIFY(lab.setScene(scene));
        QCOMPARE(curveOf(lab, "edge_m").size(), 4); // while it is paused
        scene["probes"] = {probe("force", "load"), probe("front", "edge")};
        QVERIFY(lab.setScene(scene));
        QCOMPARE(lab.current().run.steps, 3);

        const quint64 hash = plain.step(6);
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(edited.step(3), hash);
            // To the snapshot, that probe is a new one.
            QCOMPARE(curveOf(lab, "edge_m"), curveOf(plain.lab, "edge_m").last(round == 0 ? 7 : 3));
            QCOMPARE(curveOf(lab, "load_y_n"), curveOf(plain.lab, "load_y_n").last(3));
            QVERIFY(lab.returnToSnapshot());
            QCOMPARE(lab.preset().scene, scene);
        }
    }

    void theSameSettingsGiveTheSameRun_data()
    {
        QTest::addColumn<QString>("size");
        QTest::addColumn<QString>("knob");
        QTest::addColumn<double>("first");
        QTest::addColumn<double>("second");
        QTest::newRow("pour") << "grid.cell_size=0.06" << "physics.wall_friction" << 0.0 << 1.0;
        // The paddle stays in the tank when its strength is zero.
        QTest::newRow("wave-tank") << "grid.cell_size=0.08" << "waves.strength" << 0.0 << 0.05;
        QTest::newRow("springs-water") << "ghost.enabled=true" << "spring.home" << 0.02 << 0.05;
        QTest::newRow("glass") << "droplets.count=30" << "random.seed" << 1.0 << 2.0;
    }

    void theSameSettingsGiveTheSameRun()
    {
        QFETCH(QString, size);
        QFETCH(QString, knob);
        QFETCH(double, first);
        QFETCH(double, second);
        RealLab real(QTest::currentDataTag(), size);
        Lab& lab = real.lab;
        QVERIFY(lab.simulation());
        real.step(2);
        QVERIFY(lab.setKnobs({{knob, first}}));
        const quint64 atSnapshot = real.step(3);
        lab.takeSnapshot();
        const quint64 later = real.step(4);
        const std::vector<double> metrics = lab.simulation()->values;

        QVERIFY(lab.setKnobs({{knob, second}}));
        real.step(2);
        QVERIFY(lab.setKnobs({{knob, first}}));
        QVERIFY(lab.returnToSnapshot());
        QCOMPARE(real.step(0), atSnapshot);
        QCOMPARE(real.step(4), later);
        QVERIFY(later != atSnapshot);
        QCOMPARE(lab.simulation()->values, metrics);
    }

    void aRewindReachesTheStateThatWas_data()
    {
        QTest::addColumn<QString>("size");
        QTest::addColumn<QString>("knob");
        QTest::addColumn<double>("value");
        QTest::newRow("obstacle-course") << "grid.cell_size=0.08" << "motion.sway" << 0.03;
        QTest::newRow("pour") << "grid.cell_size=0.06" << "time.step" << 0.005;
        QTest::newRow("springs-water") << "ghost.enabled=true" << "spring.home" << 0.05;
        QTest::newRow("glass") << "droplets.count=30" << "droplets.tension_reach" << 2.0;
    }

    void aRewindReachesTheStateThatWas()
    {
        QFETCH(QString, size);
        QFETCH(QString, knob);
        QFETCH(double, value);
        RealLab real(QTest::currentDataTag(), size);
        Lab& lab = real.lab;
        QVERIFY(lab.simulation());
        std::vector<std::pair<quint64, std::vector<double>>> seen{{real.step(0), lab.simulation()->values}};
        for (const char* tool : {"", "tilt", "tilt", "ball", "pour", "pour", "", "shake", "shake", "", ""}) {
            const double x = 0.05 * double(seen.size());
            lab.point({true, false, {x, 0.5}, tool, {x, 0.3, 2}, {0, 0, -1}});
            if (seen.size() == 3)
                QVERIFY(lab.setKnobs({{knob, value}}));
            if (Scene scene = lab.preset().scene; seen.size() == 5 && size.endsWith("0.08")) {
                Values& box = *std::ranges::find_if(scene["obstacles"],
                                                    [](auto& item) { return item.contains("min"); });
                for (const char* corner : {"min", "max"})
                    std::get<QList<double>>(box[corner])[0] += 0.05;
                QVERIFY(lab.setScene(scene));
            }
            if (seen.size() == 6)
                lab.takeSnapshot(); // with the tank still tilted
            const quint64 hash = real.step(1);
            seen.emplace_back(hash, lab.simulation()->values);
        }
        for (const int steps : {7, 0, 2, 11, 5, 4, 9}) {
            QCOMPARE(real.goTo(steps), seen[steps].first);
            QCOMPARE(lab.simulation()->values, seen[steps].second);
        }
        if (Scene scene = lab.preset().scene; scene.contains("obstacles")) {
            real.goTo(0);
            scene["probes"].append({{"kind", QString("front")}, {"name", QString("added")}});
            QVERIFY(!lab.restartsFor(scene));
        }
        QCOMPARE(lab.current().run.journal.end().steps, 11);

        // The device's speed decides which states are kept, so one is also kept here.
        real.goTo(6);
        Memento kept;
        std::any tools;
        lab.visitAndWait([&](const Runner& runner) {
            kept = runner.simulation()->keep();
            tools = runner.simulation()->tools();
        });
        real.goTo(11);
        lab.visitAndWait([&](const Runner& runner) {
            runner.simulation()->putBackTools(tools);
            runner.simulation()->recall(kept);
            PassCosts costs;
            runner.simulation()->point(lab.current().run.journal.pointerAfter(6));
            runner.simulation()->step(costs);
        });
        QCOMPARE(test::stateHashIn(lab), seen[7].first);

        QVERIFY(lab.returnToSnapshot());
        const quint64 onwards = real.step(2);
        QCOMPARE(real.goTo(1), seen[1].first);
        QCOMPARE(real.goTo(7), onwards);
    }

    void aMovedObstacleStaysButAnAddedOneGoes()
    {
        RealLab real("obstacle-course", "grid.cell_size=0.08");
        Lab& lab = real.lab;
        real.step(2);
        lab.takeSnapshot();
        const quint64 unmoved = real.step(2);
        const Scene original = lab.preset().scene;
        Scene scene = original;
        scene["obstacles"].append(scene["obstacles"].first());
        scene["obstacles"].last()["name"] = QString("another");
        QVERIFY(lab.setScene(scene) && lab.returnToSnapshot());
        QVERIFY(lab.preset().scene == original);
        QCOMPARE(real.step(2), unmoved);

        scene = original;
        Values& box = *std::ranges::find_if(scene["obstacles"],
                                            [](const Values& item) { return item.contains("min"); });
        for (const char* corner : {"min", "max"})
            std::get<QList<double>>(box[corner])[0] += 0.05;
        QVERIFY(lab.setScene(scene) && lab.returnToSnapshot());
        QVERIFY(lab.preset().scene == scene);
        QCOMPARE(lab.current().run.steps, 2);
    }
};

MENISCUS_GPU_TEST(SnapshotReplayTest)
#include "snapshot_replay_test.moc"
