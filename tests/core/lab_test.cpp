#include "core/preset/preset_file.h"
#include "tests/support/fake_lab.h"

#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

using namespace meniscus;
using test::FakeLab;

class LabTest : public QObject
{
    Q_OBJECT

private slots:
    void playingStepsFromItsOwnTimerUntilPaused()
    {
        FakeLab f;
        f.lab.setPlaying(true);
        QTRY_VERIFY(f.lab.current().run.steps >= 3);
        f.lab.setPlaying(false);
        QTRY_VERIFY(!f.lab.current().run.midStep);
        const qint64 steps = f.lab.current().run.steps;
        f.lab.advance(1);
        QCOMPARE(f.lab.current().run.steps, steps);
        QCOMPARE(f.sum(), 3.0 * double(steps));
    }

    void speedScalesSimulatedTime()
    {
        FakeLab f;
        f.lab.setSpeed(0.25);
        f.lab.setPlaying(true);
        for (int frame = 0; frame < 60; ++frame)
            f.lab.advance(1.0 / 60);
        f.lab.advance(0);
        QCOMPARE(f.lab.current().run.steps, 30);
        QCOMPARE(f.lab.current().run.seconds, 0.25);
    }

    void aSlowStepYieldsAndAnEditWaitsForItsEnd()
    {
        FakeLab f;
        f.device.newest->afterPiece = [] { QTest::qSleep(60); };
        f.lab.step();
        f.lab.advance(0);
        QVERIFY(f.lab.current().run.midStep);

        f.device.newest->afterPiece = {};
        QVERIFY(f.lab.setKnobs({{"rate", 10.0}}));
        f.step();
        QCOMPARE(f.sum(), 3.0);
        f.step();
        QCOMPARE(f.sum(), 33.0);
        QCOMPARE(f.device.created, 1);
    }

    void aRestartReleasesTheOldSimulationFirst()
    {
        FakeLab f;
        f.step(2);
        QVERIFY(f.lab.setKnobs({{"size", 20.0}}));
        QCOMPARE(f.device.mostAlive, 1);
        QCOMPARE(f.lab.simulation()->values, (std::vector{0.0, 20.0}));
        QCOMPARE(f.lab.current().run.steps, 0);
    }

    void onlyTheCameraIsNoModification()
    {
        FakeLab f;
        const QSignalSpy changes(&f.lab, &Lab::knobsChanged);
        f.lab.setKnobs({{"camera.yaw", 90.0}});
        QVERIFY(!f.lab.document().isModified());
        f.lab.setKnobs({{"caption", QString("Bye")}, {"rate", 1.0}});
        QVERIFY(f.lab.document().isModified());
        QCOMPARE(changes.last().first().toStringList(), QStringList{"caption"});
        f.lab.setKnobs({{"caption", QString("Hello")}});
        QVERIFY(!f.lab.document().isModified());
        QCOMPARE(f.device.created, 1);
    }

    void badInputLeavesTheWorkAsItWas()
    {
        FakeLab f;
        f.step(2);
        const Preset before = f.lab.preset();
        Preset huge = defaultPreset(f.second);
        huge.knobs["size"] = 5000.0;

        QVERIFY(!f.lab.setKnobs({{"rate", 2.0}, {"size", 5000.0}}));
        QVERIFY(!f.lab.setKnobs({{"rate", 99.0}}));
        QVERIFY(!f.lab.setKnobs({{"rat", 2.0}}));
        QVERIFY(!f.lab.load(huge, "huge.json"));
        QCOMPARE(f.messages.size(), 4);
        QCOMPARE(f.messages.last(), "huge.json: size: it does not fit.");
        QVERIFY(f.lab.preset() == before);
        QVERIFY(!f.lab.documentOf(f.second));
        QCOMPARE(f.sum(), 6.0);
    }

    void aFailedAllocationGoesBackToTheOldSettings()
    {
        FakeLab f;
        f.lab.setKnobs({{"size", 600.0}});
        QTRY_COMPARE(f.messages, QStringList{"The device is out of memory."});
        QCOMPARE(f.knob("size"), "10");
        f.step();
        QCOMPARE(f.sum(), 3.0);
    }

    void aFailedRunPausesUntilItIsReset()
    {
        FakeLab f;
        f.lab.setKnobs({{"rate", -1.0}});
        f.lab.setPlaying(true);
        QTRY_VERIFY(!f.lab.isPlaying());
        QCOMPARE(f.messages, QStringList{"It diverged."});

        f.lab.setKnobs({{"rate", 2.0}});
        f.lab.setPlaying(true);
        QVERIFY(!f.lab.isPlaying());
        f.lab.reset();
        f.step();
        QCOMPARE(f.sum(), 6.0);
    }

    void warningsArePassedOn()
    {
        FakeLab f;
        f.lab.setKnobs({{"rate", 0.0}});
        f.step();
        QVERIFY(f.messages.contains("It stands still."));
    }

    void aSimulationKeepsItsStateAndEditsWhileAway()
    {
        FakeLab f;
        f.lab.setKnobs({{"rate", 2.0}});
        f.step();
        QVERIFY(f.lab.select(f.second));
        QCOMPARE(f.knob("rate"), "1");
        f.step(5);
        QVERIFY(f.lab.select(f.first));
        QCOMPARE(f.knob("rate"), "2");
        QCOMPARE(f.sum(), 6.0);
        QCOMPARE(f.lab.current().timeline.samples().size(), 1u);
    }

    void aDisplayKnobIsHandedOverAtTheNextStepButTheCameraIsNot()
    {
        FakeLab f;
        QVERIFY(f.lab.setKnobs({{"camera.yaw", 12.0}}));
        f.step();
        QCOMPARE(f.device.newest->editsTaken, 0);
        QVERIFY(f.lab.setKnobs({{"caption", QString("Foam")}}));
        QCOMPARE(f.device.newest->editsTaken, 0);
        f.step();
        QCOMPARE(f.device.newest->editsTaken, 1);
    }

    void settingsAndHistoryOutliveTheDevice()
    {
        FakeLab f;
        f.step(4);
        f.lab.detach();
        QCOMPARE(f.device.alive, 0);
        QVERIFY(f.lab.setKnobs({{"size", 30.0}}));
        QVERIFY(f.messages.isEmpty());

        f.lab.attach(f.device);
        QCOMPARE(f.lab.simulation()->values, (std::vector{0.0, 30.0}));
        QCOMPARE(f.lab.current().timeline.samples().size(), 4u);
        QVERIFY(f.messages.value(0).contains("started again"));
    }

    void settingsThatLoseTheDeviceTwiceWaitForPlay()
    {
        FakeLab f;
        for (int loss = 0; loss < 2; ++loss) {
            f.lab.setPlaying(true);
            f.lab.detach();
            f.lab.attach(f.device);
        }
        QVERIFY(!f.lab.simulation() && !f.lab.isPlaying());
        QVERIFY(f.messages.last().contains("lost again"));
        f.step();
        QCOMPARE(f.sum(), 3.0);
    }

    void playTriesAgainWhereTheSimulationCouldNotStart()
    {
        FakeLab f;
        f.lab.setPlaying(true);
        f.device.largest = 1;
        f.lab.reset();
        QTRY_VERIFY(!f.lab.isPlaying());
        f.device.largest = 500;
        f.lab.setPlaying(true);
        QVERIFY(f.lab.simulation() && f.lab.isPlaying());
    }

    void runningOutOfMemoryWithinAStepFailsOnlyTheRun()
    {
        FakeLab f;
        f.device.newest->afterPiece = [] { throw std::bad_alloc(); };
        f.step();
        QVERIFY(f.messages.value(0).contains("out of memory"));
    }

    void aFrameHasItsStepsAndItsDrawing()
    {
        FakeLab f;
        PassCosts drawing;
        drawing.add({"draw", Processor::Gpu}, 7);
        f.lab.step();
        f.lab.recordDrawing(8, drawing);
        f.step();
        const Timeline& timeline = f.lab.current().timeline;
        QCOMPARE(timeline.samples().size(), 1u);
        QCOMPARE(timeline.samples().front().passMs, (std::vector{3.0f, 7.0f}));
        QCOMPARE_GE(timeline.samples().front().totalMs, 8.0);
    }

    void savingClearsTheModificationOnlyIfItWorks()
    {
        FakeLab f;
        const QTemporaryDir folder;
        f.lab.setKnobs({{"rate", 2.5}});
        QVERIFY(!f.lab.save(folder.filePath("missing/a.json"), "Mine"));
        QVERIFY(f.lab.document().isModified());
        QCOMPARE(f.lab.preset().name, "first");

        QVERIFY(f.lab.save(folder.filePath("a.json"), "Mine"));
        QVERIFY(!f.lab.document().isModified());
        QVERIFY(loadPreset(folder.filePath("a.json"), f.lab.types()) == f.lab.preset());
    }
};

QTEST_GUILESS_MAIN(LabTest)
#include "lab_test.moc"
