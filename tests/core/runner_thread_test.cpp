// The Lab with its Runner on another thread, as the window has it.
#include "core/lab/lab.h"
#include "tests/support/fake_simulation.h"

#include <QRandomGenerator>
#include <QTest>

#include <semaphore>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr int kThreadPatienceMs = 60'000;

struct ThreadedLab
{
    ThreadedLab()
    {
        QObject::connect(&lab, &Lab::reported, &lab,
                         [this](Lab::Severity, const QString& message) { messages.append(message); });
        lab.attach(device);
        catchUp();
    }

    /// Until the Runner has done every command so far, and the Lab has heard of it.
    void catchUp()
    {
        bool isBack = false;
        lab.visit(lab, [&isBack](Runner& /*runner*/) { return [&isBack] { isBack = true; }; });
        QVERIFY(QTest::qWaitFor([&] { return isBack; }, kThreadPatienceMs));
    }

    /// Holds the Runner up, until `gate` is released.
    void block()
    {
        lab.visit(lab, [this](Runner& /*runner*/) {
            gate.acquire();
            return nullptr;
        });
    }

    void comeToRest()
    {
        lab.setPlaying(false);
        catchUp();
        QVERIFY(
            QTest::qWaitFor([&] { return !run().isTurning && lab.activity().isEmpty(); }, kThreadPatienceMs));
    }

    const LiveRun& run() const { return lab.current().run; }

    const SimulationType first = fakeType("first");
    const SimulationType second = fakeType("second");
    FakeFactory device;
    QStringList messages;
    std::counting_semaphore<> gate{0};
    Lab lab{{&first, &second}, defaultPreset(first), RunnerThread::Place::OwnThread};
};

} // namespace

class RunnerThreadTest : public QObject
{
    Q_OBJECT

private slots:
    void theLabWaitsForNoSimulationAndSkipsStartsThatAreOutdated()
    {
        ThreadedLab f;
        f.block();
        for (const double size : {20.0, 30.0, 40.0})
            f.lab.setKnobs({{"size", size}});
        f.lab.setKnobs({{"rate", 2.0}});
        f.lab.step();
        const QString activity = f.lab.activity();
        f.gate.release();
        QCOMPARE(activity, "Starting the simulation…");
        QTRY_COMPARE_WITH_TIMEOUT(f.run().steps, 1, kThreadPatienceMs);
        QCOMPARE(f.lab.simulation()->values, (std::vector{6.0, 40.0}));
        QCOMPARE(f.device.created, 2);
        QCOMPARE(f.lab.activity(), "");
    }

    void severalChangesThatCannotStartGoBackToWhatRan()
    {
        ThreadedLab f;
        f.block();
        f.lab.setKnobs({{"size", 20.0}});
        f.lab.setKnobs({{"size", 600.0}});
        f.gate.release();
        QTRY_COMPARE_WITH_TIMEOUT(f.messages, QStringList{"The device is out of memory."}, kThreadPatienceMs);
        f.catchUp();
        QCOMPARE(f.lab.simulation()->values.back(), 10.0);
        QVERIFY(!f.lab.document().isModified());
    }

    void aSnapshotIsOfTheMomentAtWhichTheRunnerTookIt()
    {
        ThreadedLab f;
        f.lab.setSpeed(100);
        f.lab.setPlaying(true);
        QTRY_VERIFY_WITH_TIMEOUT(f.run().steps > 5, kThreadPatienceMs);
        f.lab.takeSnapshot();
        QTRY_VERIFY_WITH_TIMEOUT(f.lab.current().snapshot, kThreadPatienceMs);
        f.comeToRest();
        QVERIFY(f.lab.returnToSnapshot());
        f.comeToRest();
        QCOMPARE_GT(f.run().steps, 5);
        QCOMPARE(f.lab.simulation()->values.front(), 3.0 * double(f.run().steps));
        QCOMPARE(f.run().history.curve(0).back().y(), 3.0 * double(f.run().steps));
    }

    /// A step is three pieces that each add the rate, so an edit within one would leave a sum that 3 doesn't
    /// divide.
    void whateverTheUserDoesTheLabAndTheRunnerAgree()
    {
        ThreadedLab f;
        QRandomGenerator random(7);
        f.lab.setSpeed(100);
        const std::vector<std::function<void()>> deeds{
            [&] { f.lab.setKnobs({{"rate", double(random.bounded(1, 9))}}); },
            [&] { f.lab.setKnobs({{"size", double(random.bounded(1, 700))}}); },
            [&] { f.lab.setPlaying(true); },
            [&] { f.lab.step(); },
            [&] { f.lab.select(random.bounded(2) ? f.first : f.second); },
            [&] { f.lab.takeSnapshot(); },
            [&] { f.lab.returnToSnapshot(); },
            [&] { f.lab.point({.present = true, .at = {random.bounded(1.0), 0.5}}); },
            [&] { QTest::qWait(20); }};
        for (int round = 0; round < 30; ++round) {
            for (int deed = 0; deed < 20; ++deed)
                deeds[random.bounded(int(deeds.size()))]();
            f.comeToRest();
            f.lab.step();
            f.comeToRest();
            if (!f.lab.simulation())
                continue;
            std::vector<double> values;
            f.lab.visitAndWait([&](const Runner& runner) { values = runner.simulation()->measure(); });
            QCOMPARE(f.lab.simulation()->values, values);
            QCOMPARE(std::fmod(values.front(), 3), 0.0);
            QCOMPARE(QString::number(values.back()), toText(f.lab.preset().knobs["size"]));
        }
        f.lab.detach();
        QCOMPARE(f.device.alive, 0);
        QCOMPARE_LE(f.device.mostAlive, 2);
    }
};

QTEST_GUILESS_MAIN(RunnerThreadTest)
#include "runner_thread_test.moc"
