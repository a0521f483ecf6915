// Taking a snapshot in the window, and returning to it.
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/history.h"
#include "ui/shell/transport_bar.h"

#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::test;

class SnapshotTest : public QObject
{
    Q_OBJECT

private slots:
    void returningCutsTheRunBackAndKeepsLiveKnobs()
    {
        FakeLab f;
        const LiveRun& run = f.lab.current().run;
        f.step(2);
        f.lab.takeSnapshot();
        for (const double rate : {2.0, 5.0}) {
            f.step(4);
            QVERIFY(f.lab.setKnobs({{"rate", rate}}));
            QVERIFY(f.lab.returnToSnapshot());
            QCOMPARE(run.steps, 2);
            QCOMPARE(run.seconds, 2.0 / 120);
            QCOMPARE(run.history.curve(0).size(), 3);
            QCOMPARE(run.history.changes.list().size(), 1);
            QCOMPARE(run.history.changes.list().front().text(), "Rate: 1 → " + QString::number(rate));
            f.step();
            QCOMPARE(f.sum(), 3 * (2 + rate));
        }
        QCOMPARE(f.messages, QStringList());
        QCOMPARE(f.device.mostAlive, 1);
    }

    void aSnapshotWaitsForTheEndOfTheStep()
    {
        FakeLab f;
        f.device.newest->afterPiece = [&f] {
            if (f.device.newest->measure().front() == 2)
                f.lab.takeSnapshot();
        };
        f.step(3);
        QVERIFY(f.lab.returnToSnapshot());
        QCOMPARE(f.lab.current().run.steps, 1);
        QCOMPARE(f.sum(), 3);
    }

    void aRestartingKnobGoesBackAsAnEditThatCanBeUndone()
    {
        FakeLab f;
        const ui::History history(f.lab);
        f.step(2);
        f.lab.takeSnapshot();
        QVERIFY(f.lab.setKnobs({{"size", 20.0}, {"rate", 2.0}}));
        QVERIFY(f.lab.returnToSnapshot());
        QCOMPARE(f.knob("size") + ' ' + f.knob("rate"), "10 2");
        QCOMPARE(f.lab.simulation()->values, std::vector({6.0, 10.0}));
        VERIFY_CONTAINS(f.messages.join(' '), "changes to Size,");
        history.undoAction()->trigger();
        QCOMPARE(f.lab.simulation()->values, std::vector({0.0, 20.0}));
    }

    void knobsAndASceneThatSuitOnlyEachOtherComeBackTogether()
    {
        struct : FakeFactory
        {
            void check(const Preset& preset) const override
            {
                if (preset.scene["beads"].size() > fakeKnobs().read(preset.knobs).size)
                    throw badInput("size: the beads don't fit.");
            }
        } device;
        const SimulationType type = fakeType("beads");
        const auto beads = [](int count) { return Scene{{"beads", QList<Values>(count)}}; };
        Lab lab({&type}, defaultPreset(type));
        lab.attach(device);
        const ui::History history(lab);
        QVERIFY(lab.setScene(beads(8)));
        lab.takeSnapshot();
        const Preset then = lab.preset();
        QVERIFY(lab.setScene(beads(2)) && lab.setKnobs({{"size", 3.0}}));
        const Preset edited = lab.preset();
        QVERIFY(lab.returnToSnapshot() && lab.preset() == then);
        history.undoAction()->trigger();
        QVERIFY(lab.preset() == edited);
        history.redoAction()->trigger();
        QVERIFY(lab.preset() == then);
        lab.detach();
    }

    void itEndsWithItsPresetEvenIfTheNextHasTheSameName()
    {
        FakeLab f;
        Preset other = f.lab.preset();
        other.knobs["rate"] = 2.0;
        for (const char* source : {"", "a.json", "b.json"}) {
            f.lab.takeSnapshot();
            QVERIFY(f.lab.current().snapshot && f.lab.load(other, source));
            QVERIFY(!f.lab.returnToSnapshot());
        }
    }

    void anUndoneOpeningKnowsWhatBecameOfItsFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.json"), renamed = folder.filePath("b.json");
        FakeLab f;
        QVERIFY(f.lab.save(path, "A"));
        const Preset original = f.lab.preset();
        const ui::History history(f.lab);
        QVERIFY(f.lab.setKnobs({{"rate", 2.0}}) && f.lab.load(original, path));
        QVERIFY(f.lab.setKnobs({{"rate", 3.0}}) && f.lab.save(path, "A"));
        QVERIFY(f.lab.load(defaultPreset(f.first)));
        f.lab.followFile(path, renamed, original);
        for (const char* rate : {"3", "1", "2", "1"}) {
            history.undoAction()->trigger();
            QCOMPARE(f.knob("rate"), rate);
            QCOMPARE(f.lab.document().isModified(), f.knob("rate") != "3");
            QCOMPARE(f.lab.document().source, renamed);
        }
    }

    void itOutlastsAFailureAndTheLossOfTheDevice()
    {
        FakeLab f;
        f.step(2);
        f.lab.takeSnapshot();
        QVERIFY(f.lab.setKnobs({{"rate", -1.0}}));
        f.step();
        f.lab.takeSnapshot(); // refused
        QVERIFY(f.lab.setKnobs({{"rate", 1.0}}));
        QVERIFY(f.lab.returnToSnapshot());
        f.step();
        QCOMPARE(f.sum(), 9);
        f.lab.detach();
        QVERIFY(!f.lab.returnToSnapshot());
        f.lab.attach(f.device);
        QVERIFY(f.lab.returnToSnapshot());
        QCOMPARE(f.sum(), 6);
    }

    void theButtonsFollowTheCurrentSimulationsSnapshot()
    {
        FakeLab f;
        const ui::TransportBar bar(f.lab);
        const auto command = [&](const char* text) {
            return *std::ranges::find(bar.commands(), text, &QAction::iconText);
        };
        QAction* back = command("Return");
        QVERIFY(!back->isEnabled());
        f.step(30);
        command("Snapshot")->trigger();
        VERIFY_CONTAINS(back->toolTip(), "t = 0.250 s");
        QVERIFY(f.lab.select(f.second) && !back->isEnabled());
        QVERIFY(f.lab.select(f.first));
        f.lab.reset();
        back->trigger();
        QCOMPARE(f.lab.current().run.steps, 30);

        Preset other = f.lab.preset();
        other.name = "Another";
        QVERIFY(f.lab.load(other) && !back->isEnabled());
    }
};

MENISCUS_OFFSCREEN_TEST(SnapshotTest)
#include "snapshot_test.moc"
