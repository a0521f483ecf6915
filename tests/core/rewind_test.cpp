// Going to other moments of a run, branches and ghosts, on a simulation that adds up its rate.
#include "core/lab/waypoints.h"
#include "core/preset/preset_file.h"
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::test;

namespace {

QStringList ghostTitles(const Lab& lab)
{
    QStringList titles;
    for (const Ghosts::Ghost& ghost : lab.current().ghosts.list())
        titles.append(ghost->titleBeside(lab.preset()));
    return titles;
}

} // namespace

class RewindTest : public QObject
{
    Q_OBJECT

private slots:
    void everyMomentComesBackWithItsEditsItsPointerAndItsTime()
    {
        FakeLab f;
        QRandomGenerator random(7);
        const LiveRun& run = f.lab.current().run;
        std::vector<std::tuple<double, double, Pointer>> seen{{}};
        for (int step = 1; step <= 60; ++step) {
            if (random.bounded(5) == 0)
                f.lab.setKnobs({{"rate", 1.0 + random.bounded(8)}, {"step", 0.01 * (1 + random.bounded(3))}});
            if (random.bounded(3) == 0)
                f.lab.point({.present = true, .at = {random.generateDouble(), 0}});
            f.step();
            seen.emplace_back(f.sum(), run.seconds, f.device.newest->pointer);
        }
        const Preset present = f.lab.preset();
        for (int trip = 0; trip < 40; ++trip) {
            const int steps = random.bounded(59);
            QCOMPARE(run.journal.stepAt(std::get<1>(seen[steps]) + 0.004), steps);
            f.lab.point({.present = true, .at = {0.5, random.generateDouble()}}); // hovering changes nothing
            f.goTo(steps);
            QCOMPARE(f.sum(), std::get<0>(seen[steps]));
            f.step();
            QVERIFY(std::tuple(f.sum(), run.seconds, f.device.newest->pointer) == seen[steps + 1]);
        }
        QCOMPARE(run.history.curve(0).size(), 61);
        QVERIFY(f.lab.preset() == present);
        QCOMPARE(ghostTitles(f.lab) + f.messages, QStringList());
        QCOMPARE(f.device.created, 1);
    }

    void anEditInThePastBranchesAndLeavesAGhost()
    {
        FakeLab f;
        const LiveRun& run = f.lab.current().run;
        f.step(10);
        f.goTo(4);
        f.lab.setKnobs({{"caption", QString("only the look")}});
        f.step();
        QCOMPARE(run.journal.end().steps, 10);

        f.lab.setKnobs({{"rate", 2.0}});
        QCOMPARE(run.journal.end().steps, 5);
        QCOMPARE(ghostTitles(f.lab), QStringList{"Run 1: Rate 1"});
        QCOMPARE(f.lab.current().ghosts.list()[0]->history.curve(0).back(), QPointF(10.0 / 120, 30));
        QCOMPARE(run.history.changes.list().at(0).at, 5.0 / 120);
        f.step(2);
        QCOMPARE(run.history.curve(0).size(), 8);
        f.goTo(2);
        f.goTo(7);
        QCOMPARE(f.sum(), 3 * (5 + 2 * 2));
    }

    void aPressInThePastBranchesWithThePresentSettings()
    {
        FakeLab f;
        f.step(5);
        f.lab.setKnobs({{"rate", 3.0}});
        f.step(5);
        f.goTo(2);
        QCOMPARE(physicalDifferences(f.lab.simulation()->preset, f.lab.preset()), QStringList{"Rate 1"});
        f.lab.point({.present = true, .tool = "stir"});
        f.step();
        QCOMPARE(f.sum(), 3 * (2 + 3));
        QCOMPARE(ghostTitles(f.lab), QStringList{"Run 1: edited as it ran"});
    }

    void anEditThatWaitsAtTheEndStartsNoBranch()
    {
        FakeLab f;
        f.step(4);
        f.lab.setKnobs({{"rate", 2.0}});
        f.goTo(1);
        f.step(4);
        QCOMPARE(f.sum(), 3 * (4 + 2));
        QVERIFY(ghostTitles(f.lab).isEmpty());
    }

    void anEditThatFollowsARequestBranchesAtItsGoal()
    {
        for (const int turns : {0, 1}) {
            FakeLab f;
            f.step(6);
            f.lab.goToStep(2);
            if (turns > 0)
                f.lab.advance(0);
            f.lab.setKnobs({{"rate", 2.0}});
            while (f.lab.current().run.isSeeking)
                f.lab.advance(0);
            f.step();
            QCOMPARE(f.sum(), 3 * (2 + 2));
        }
    }

    void aStepThatIsAskedForOnTheWayIsOneStep()
    {
        FakeLab f;
        f.step(20);
        f.lab.goToStep(3);
        f.lab.step();
        for (int turn = 0; turn < 50; ++turn)
            f.lab.advance(0);
        QCOMPARE(f.lab.current().run.steps, 4);
    }

    void aRunThatIsOpenedWhileItIsHeldKeepsItsCurves()
    {
        FakeLab f;
        f.step(5);
        const PastRun past = f.lab.current().run.asPast();
        f.lab.detach();
        QVERIFY(f.lab.open(past) && f.lab.hold(f.lab.document()));
        f.lab.attach(f.device);
        QCOMPARE(f.device.alive, 0);
        f.step();
        QCOMPARE(f.lab.current().run.history.curve(0), past.history.curve(0));
    }

    void aFailedRunGoesBackAndOnAnotherWay()
    {
        FakeLab f;
        f.step(6);
        f.lab.setKnobs({{"rate", -1.0}});
        f.step();
        QVERIFY(!f.lab.current().run.failure.isEmpty());
        f.goTo(3);
        QCOMPARE(f.lab.current().run.failure, "");
        f.lab.setKnobs({{"rate", 2.0}});
        f.step();
        QCOMPARE(f.sum(), 3 * (3 + 2));
        QCOMPARE(f.device.mostAlive, 1);
    }

    void aSnapshotKeepsThePastBeforeIt()
    {
        FakeLab f;
        f.step(2);
        f.lab.setKnobs({{"rate", 2.0}});
        f.step(6);
        f.goTo(4);
        f.lab.takeSnapshot();
        f.goTo(8);
        f.lab.setKnobs({{"rate", 5.0}});
        QVERIFY(f.lab.returnToSnapshot());
        QCOMPARE(ghostTitles(f.lab), QStringList{"Run 1: Rate 2"});
        f.step();
        f.goTo(3);
        QCOMPARE(f.sum(), 3 * (2 + 2));
        f.goTo(5);
        QCOMPARE(f.sum(), 3 * (2 + 2 * 2 + 5));
        QCOMPARE(f.device.created, 2); // the states that were kept have outlasted the return
    }

    void restartsLeaveGhostsButNoCopies()
    {
        FakeLab f;
        for (const int steps : {3, 5, 2}) {
            f.step(steps);
            f.lab.reset();
        }
        QCOMPARE(ghostTitles(f.lab), QStringList{"Run 2: same settings"});
        QCOMPARE(f.lab.current().ghosts.list()[0]->journal.end().steps, 5);
        for (int size = 11; size < 30; ++size) {
            f.step();
            f.lab.setKnobs({{"size", double(size)}});
        }
        QCOMPARE(ghostTitles(f.lab).size(), Ghosts::kMost);
        QCOMPARE(ghostTitles(f.lab).front(), "Run 2: Size 10"); // as the others are much shorter
        QCOMPARE(ghostTitles(f.lab).back(), "Run 20: Size 28");
    }

    void keptStatesStayEvenAndWithinTheirBudget()
    {
        for (const qint64 budget : {0, 5, 10, 25, 100, 100'000}) {
            Waypoints kept(budget);
            constexpr qint64 kSteps = 20'000;
            for (qint64 steps = 0; steps < kSteps; ++steps) {
                if (kept.wants(steps, 5.0 * double(steps)))
                    kept.add({{{steps, 0}, {}, 0}, 0, {}, {}, {{}, 10}, 5.0 * double(steps)});
                QCOMPARE_LE(kept.bytes(), budget);
            }
            const qint64 room = std::min<qint64>(budget / 10, Waypoints::kMost);
            QCOMPARE(kept.bytes(), 10 * room);
            for (qint64 steps = 0; steps < kSteps && room > 2; ++steps)
                QCOMPARE_LE(steps - kept.before(steps)->steps(), 2 * kSteps / (room - 1));
        }
    }

    void aFolderOpensWithItsCurvesAndSaysIfItIsNotRepeated()
    {
        const QTemporaryDir folder;
        FakeLab f;
        savePreset(f.lab.preset(), folder.filePath("preset.json"));
        writeFile(folder.filePath("metrics.csv"),
                  "step,time_s,sum,size\n0,0,0,10\n1,0.008333333333333333,3,10\n"
                  "2,0.016666666666666666,6,10\n3,0.025,9.5,10\n");
        QVERIFY(f.lab.open(readPastRun(folder.path(), f.lab.types())));
        QCOMPARE(f.lab.current().run.history.curve(0).back(), QPointF(0.025, 9.5));
        f.goTo(f.lab.current().run.journal.stepAt(0.017));
        QCOMPARE(f.sum(), 6);
        QCOMPARE(f.messages, QStringList());
        f.goTo(3);
        VERIFY_CONTAINS(f.messages.join(' '), "differs from them");

        writeFile(folder.filePath("metrics.csv"), "step,time_s,sum\n0,0,0\n2,1,1\n1,0.5,1\n");
        VERIFY_CONTAINS(refusalOf([&] { readPastRun(folder.path(), f.lab.types()); }),
                        "do not rise in row 3");
        VERIFY_CONTAINS(refusalOf([&] { readPastRun(folder.filePath(".."), f.lab.types()); }),
                        "holds no run");
    }
};

QTEST_GUILESS_MAIN(RewindTest)
#include "rewind_test.moc"
