#include "core/preset/preset_file.h"
#include "core/tank/tank_setup.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/inspected_lab.h"
#include "tests/ui/offscreen_test.h"
#include "ui/history.h"
#include "ui/inspector/number_field.h"
#include "ui/presets/preset_actions.h"
#include "ui/viewport/message_bar.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSlider>
#include <QTemporaryDir>
#include <QToolButton>

using namespace meniscus;
using test::InspectedLab;

namespace {

QString labelsIn(const QWidget& widget)
{
    QStringList texts;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        texts.append(label->text());
    return texts.join('\n');
}

template <typename Control>
Control* named(const QWidget& panel, const QString& name)
{
    for (Control* control : panel.findChildren<Control*>())
        if (control->accessibleName() == name)
            return control;
    qFatal("Nothing is named %s.", qPrintable(name));
}

QStringList shownKeys(const InspectedLab& f)
{
    QStringList keys;
    for (const Knob& knob : test::fakeKnobs().knobs())
        if (f.inspector.findChild<QWidget*>(knob.key)->isVisible())
            keys.append(knob.key);
    return keys;
}

struct LabWithHistory : InspectedLab
{
    LabWithHistory() { inspector.addActions({history.undoAction(), history.redoAction()}); }

    void undo() const { history.undoAction()->trigger(); }
    void redo() const { history.redoAction()->trigger(); }

    ui::History history{lab};
};

} // namespace

class InspectorTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup() { QLocale::setDefault(QLocale::c()); }

    void everyTypeOfKnobCanBeEdited()
    {
        InspectedLab f;
        f.enter("size", "42");
        f.enter("wind", "-0.5", 1);
        f.enter("tint", "#AABBCC");
        f.enter("caption", "a, b");
        QTest::keyClick(f.control<QComboBox>("mode"), Qt::Key_Down);
        f.control<QCheckBox>("damped")->click();
        QCOMPARE(f.knob("size"), "42");
        QCOMPARE(f.knob("wind"), "[1,-0.5,3]");
        QCOMPARE(f.knob("tint"), "#aabbcc");
        QCOMPARE(f.knob("caption"), "a, b");
        QCOMPARE(f.knob("mode"), "wild");
        QVERIFY(!f.control<QLineEdit>("damping")->isEnabled());
        QVERIFY(f.inspector.findChild<QWidget*>("damping")->toolTip().contains("Damping is off."));
    }

    void anAutomaticKnobAndAGroupShowWhatFollows()
    {
        struct Extras
        {
            std::optional<double> reach;
            std::optional<bool> brakes;
        };
        KnobTable<Extras> extras;
        extras.group("Motion");
        extras.add(&Extras::reach, "reach", "Reach", {}).limits(0, 100);
        extras.add(&Extras::brakes, "brakes", "Brakes", {});
        SimulationType type = test::fakeType("extras");
        type.knobs = joinKnobs(test::fakeKnobs(), extras, cameraKnobs());
        type.automaticValue = [](const Preset& preset, const QString& key) {
            return key == "reach" ? preset.knobs["rate"] : Value(true);
        };
        type.groupSummary = [](const Preset& preset, const QString& group) {
            return group == "Motion" ? "The rate is " + toText(preset.knobs["rate"]) : QString();
        };
        test::FakeFactory device;
        Lab lab({&type}, defaultPreset(type));
        lab.attach(device);
        const ui::History history(lab);
        ui::Inspector inspector(lab, {Knob::Effect::Live});
        inspector.show();

        lab.setKnobs({{"rate", 3.0}});
        const auto* summary = inspector.findChild<QLabel*>("summary/Motion");
        QVERIFY(summary->isVisible());
        QCOMPARE(summary->text(), "The rate is 3");
        named<QCheckBox>(inspector, "Reach is given")->click();
        QCOMPARE(toText(lab.preset().knobs["reach"]), "3");

        auto* brakes = named<QComboBox>(inspector, "Brakes");
        QTest::keyClick(brakes, Qt::Key_End);
        QCOMPARE(toText(lab.preset().knobs["brakes"]), "false");
        history.undoAction()->trigger();
        QCOMPARE(brakes->currentText(), "Automatic (on)");
    }

    void aGermanDesktopTakesCommasAndPoints()
    {
        QLocale::setDefault(QLocale::German);
        InspectedLab f;
        f.enter("rate", "1,000");
        QVERIFY(f.messages.join(' ').contains("does 1,000 mean 1000 or 1?"));
        f.enter("rate", "0,5");
        QCOMPARE(f.knob("rate"), "0.5");
        f.enter("rate", "1.500");
        QCOMPARE(f.knob("rate"), "1.5");
        const QTemporaryDir folder;
        QVERIFY(f.lab.save(folder.filePath("a.json"), "A"));
        QFile file(folder.filePath("a.json"));
        QVERIFY(file.open(QFile::ReadOnly));
        QVERIFY(file.readAll().contains(R"("rate": 1.5)"));
    }

    void lookingAtAValueNeverRoundsIt()
    {
        InspectedLab f;
        QCOMPARE(f.control<QLineEdit>("damping")->text().toDouble(), 1e-5);
        QCOMPARE(f.control<QLineEdit>("step")->text(), "1/120");
        f.enter("step", "1/60");
        QCOMPARE(f.lab.preset().knobs["step"], Value(1.0 / 60));
        f.enter("step", "2/7");
        QCOMPARE(f.control<QLineEdit>("step")->text(), "≈0.285714");
        f.enter("step", "");
        f.control<QLineEdit>("rate")->setFocus();
        QCOMPARE(f.lab.preset().knobs["step"], Value(2.0 / 7));
    }

    void aZeroWithANameIsShownAndTypedAsThat()
    {
        ui::NumberField field(false, "auto");
        field.setNumber(0);
        QCOMPARE(field.text(), "auto");
        field.setNumber(2);
        field.setText("Auto");
        QCOMPARE(field.value(), Value(0.0));
    }

    void spaceAndUndoReachTheWindowAfterAnEdit()
    {
        LabWithHistory f;
        const QSignalSpy played(f.inspector.addAction("Play", Qt::Key_Space), &QAction::triggered);
        for (const auto& [key, text] : {std::pair("rate", "2"), {"wind", "4"}, {"caption", "a b"}}) {
            const QString before = f.knob(key);
            f.enter(key, text);
            VERIFY_CONTAINS(f.knob(key), text);
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Space);
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(f.knob(key), before);
        }
        QCOMPARE(played.size(), 3);
    }

    void theKeyThatExportsReachesTheWindowAfterAnEdit()
    {
        LabWithHistory f;
        const QSignalSpy exported(f.inspector.addAction("Export", QKeySequence("Ctrl+E")),
                                  &QAction::triggered);
        f.enter("rate", "2");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(exported.size(), 1);
    }

    void whatDoesNotApplyFoldsAwayUntilItDoes()
    {
        const SimulationType& tank = tank::tankType();
        Lab lab({&tank}, defaultPreset(tank));
        ui::Inspector inspector(lab, {Knob::Effect::Display});
        inspector.show();
        const auto shows = [&](const char* key) { return inspector.findChild<QWidget*>(key)->isVisible(); };
        QVERIFY(shows("foam.enabled") && !shows("foam.amount") && !shows("slice.arrow_spacing"));
        lab.setKnobs({{"foam.enabled", true}, {"render.view", QString("grid")}});
        QVERIFY(shows("foam.amount") && shows("slice.arrow_spacing"));
        lab.setKnobs({{"render.view", QString("surface")}});
        QVERIFY(!shows("slice.arrow_spacing"));
        named<QLineEdit>(inspector, "Search knobs")->setText("arrow");
        QVERIFY(shows("slice.arrow_spacing"));
    }

    void aRefusedValueIsAMessageAndGoesBack()
    {
        InspectedLab f;
        const ui::MessageBar bar(f.lab);
        for (const char* text : {"5000", "10,000", "10.000", "nan", "many"}) {
            f.enter("size", text);
            QCOMPARE(f.control<QLineEdit>("size")->text(), "10");
            QVERIFY(labelsIn(bar).startsWith("Body › Size: "));
        }
        QCOMPARE(f.messages.size(), 5);
        QVERIFY(bar.isVisible());
        f.enter("rate", "2");
        QVERIFY(!bar.isVisible());
    }

    void aRestartKnobAppliesOnReleaseAndALiveOneAtOnce()
    {
        InspectedLab f;
        auto* size = f.control<QSlider>("size");
        size->setSliderDown(true);
        size->setSliderPosition(size->maximum());
        QCOMPARE(f.control<QLineEdit>("size")->text(), "100");
        QCOMPARE(f.knob("size"), "10");
        size->setSliderDown(false);
        QCOMPARE(f.knob("size"), "100");
        QCOMPARE(f.device.created, 2);

        auto* step = f.control<QSlider>("step");
        step->setSliderDown(true);
        step->setSliderPosition(step->maximum() / 2);
        QCOMPARE(f.knob("step"), "0.00316"); // the geometric mean of 1e-4 and 0.1
    }

    void theWheelScrollsThePanelAndChangesNoKnob()
    {
        InspectedLab f;
        f.inspector.resize(400, 160);
        auto* scroll = f.inspector.findChild<QScrollArea*>();
        QTRY_VERIFY(scroll->verticalScrollBar()->maximum() > 0);
        for (QWidget* control : QList<QWidget*>{f.control<QSlider>("rate"), f.control<QComboBox>("mode")}) {
            scroll->ensureWidgetVisible(control);
            const int scrolled = scroll->verticalScrollBar()->value();
            QTest::wheelEvent(f.inspector.windowHandle(),
                              control->mapTo(&f.inspector, control->rect().center()), {0, -120});
            QTRY_VERIFY(scroll->verticalScrollBar()->value() > scrolled);
        }
        QVERIFY(!f.lab.document().isModified());
    }

    void aHalfTypedValueIsSaved()
    {
        InspectedLab f;
        const QTemporaryDir folder;
        const ui::PresetActions actions(f.lab, f.inspector);
        QVERIFY(f.lab.save(folder.filePath("a.json"), "A"));
        f.type("rate", "7");
        actions.saveAction()->trigger();
        QCOMPARE(toText(loadPreset(folder.filePath("a.json"), f.lab.types()).knobs["rate"]), "7");
    }

    void searchAndFilterFindKnobsInCollapsedGroups()
    {
        InspectedLab f;
        named<QToolButton>(f.inspector, "Motion, expanded")->click();
        QCOMPARE(shownKeys(f), QStringList({"size", "tint", "caption"}));
        auto* search = named<QLineEdit>(f.inspector, "Search knobs");
        search->setText("DAMP");
        QCOMPARE(shownKeys(f), QStringList({"damped", "damping"}));
        search->clear();
        f.lab.setKnobs({{"rate", 3.0}});
        named<QCheckBox>(f.inspector, "Changed only")->click();
        QCOMPARE(shownKeys(f), QStringList({"rate"}));
        QVERIFY(!named<QToolButton>(f.inspector, "Reset Size")->isVisible());
        named<QToolButton>(f.inspector, "Reset Rate")->click();
        QCOMPARE(f.knob("rate"), "1");
        QCOMPARE(shownKeys(f), QStringList());
    }

    void tabVisitsThePanelFromTopToBottom()
    {
        InspectedLab f;
        f.lab.select(f.second);
        f.lab.setKnobs({{"size", 20.0}});
        named<QLineEdit>(f.inspector, "Search knobs")->setFocus();
        for (const char* name : {"Changed only", "Body, expanded", "Size slider", "Size", "Reset Size",
                                 "Motion, expanded", "Step slider"}) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            QCOMPARE(QApplication::focusWidget()->accessibleName(), name);
        }
    }

    void aRefusalShowsBeforeTheValueApplies()
    {
        InspectedLab f;
        const auto* forecast = f.inspector.findChild<QLabel*>("forecast");
        QLineEdit* field = f.type("size", "5000");
        QVERIFY(forecast->text().contains("does not fit"));
        QTest::keyClick(field, Qt::Key_Escape);
        QCOMPARE(forecast->text(), "");
        QCOMPARE(f.messages, QStringList());
        QCOMPARE(f.device.created, 1);
    }

    void aDragIsOneStepAndCannotBeUndoneHalfWay()
    {
        LabWithHistory f;
        f.enter("size", "20");
        auto* rate = f.control<QSlider>("rate");
        rate->setSliderDown(true);
        rate->setSliderPosition(750);
        QTest::keyClick(&f.inspector, Qt::Key_Z, Qt::ControlModifier);
        rate->setSliderPosition(1000);
        rate->setSliderDown(false);
        QCOMPARE(f.history.steps().count(), 2);
        f.undo();
        QCOMPARE(f.knob("rate"), "1");
        QCOMPARE(f.knob("size"), "20");
        f.redo();
        QCOMPARE(f.knob("rate"), "10");
    }

    void whatReturnsToItsValueAndCameraMovesAreNoSteps()
    {
        LabWithHistory f;
        auto* step = f.control<QSlider>("step");
        const int start = step->value();
        step->setSliderDown(true);
        step->setSliderPosition(10);
        step->setSliderPosition(start);
        step->setSliderDown(false);
        f.enter("rate", "2");
        f.enter("rate", "1");
        f.lab.setKnobs({{"camera.yaw", 5.0}});
        QCOMPARE(f.history.steps().count(), 0);
        QVERIFY(!f.lab.document().isModified());
    }

    void theUndoKeysWorkFromAFieldButTakeBackTypingFirst()
    {
        LabWithHistory f;
        f.enter("rate", "2");
        QTest::keyClick(f.type("rate", "3"), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(f.knob("rate"), "2");
        f.enter("rate", "4");
        QLineEdit* field = f.control<QLineEdit>("rate");
        for (const auto& redo : {QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")}) {
            QTest::keyClick(field, Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(field->text(), "2");
            QTest::keySequence(field, redo);
            QCOMPARE(field->text(), "4");
        }
    }

    void undoCrossesScenesPresetsAndSimulations()
    {
        LabWithHistory f;
        std::vector<Document> states{f.lab.document()};
        f.lab.setScene({{"beads", {{{"at", 1.0}}}}});
        states.push_back(f.lab.document());
        for (const SimulationType* type : {&f.first, &f.second}) {
            Preset preset = defaultPreset(*type);
            preset.knobs["size"] = 30.0;
            f.lab.load(preset, type->key + ".json");
            states.push_back(f.lab.document());
            f.enter("rate", "2");
            states.push_back(f.lab.document());
        }
        for (size_t i = states.size() - 1; i-- > 0;) {
            f.undo();
            QVERIFY(f.lab.document() == states[i]);
        }
        QVERIFY(!f.history.undoAction()->isEnabled());
        for (size_t i = 1; i < states.size(); ++i) {
            f.redo();
            QVERIFY(f.lab.document() == states[i]);
        }
    }

    void aStepThatIsRefusedOnceIsKeptAndTwiceIsSkipped()
    {
        LabWithHistory f;
        const auto undo = [&] {
            f.undo();
            QTest::qWait(5); // the Lab hears only later that a simulation could not start
        };
        f.enter("rate", "2");
        f.enter("size", "300");
        f.enter("size", "20");
        f.device.largest = 100;
        undo();
        f.device.largest = 500;
        undo();
        QCOMPARE(f.knob("size"), "300");
        f.redo();
        f.device.largest = 100;
        undo();
        undo();
        QCOMPARE(f.knob("size"), "20");
        undo();
        undo();
        QCOMPARE(f.knob("size") + ' ' + f.knob("rate"), "10 1");
    }

    void leavingTheSimulationEndsADrag()
    {
        LabWithHistory f;
        f.control<QSlider>("rate")->setSliderDown(true);
        f.control<QSlider>("rate")->setSliderPosition(1000);
        f.lab.select(f.second);
        f.undo();
        QCOMPARE(f.lab.preset().type, &f.first);
        QCOMPARE(f.knob("rate"), "1");
    }

    void aMenuSetsItsKnobsAndFollowsThem()
    {
        SimulationType type = test::fakeType("menus");
        type.menus = {{"Motion",
                       {{"Slow", {{"rate", 1.5}, {"damping", 0.5}}}, {"Fast", {{"rate", 4.0}}}},
                       {"damping"}}};
        test::FakeFactory device;
        Lab lab({&type}, defaultPreset(type));
        lab.attach(device);
        ui::Inspector inspector(lab, {Knob::Effect::Live});
        inspector.show();

        auto* menu = inspector.findChild<QComboBox*>("menu/Motion");
        QTest::keyClick(menu, Qt::Key_End);
        QCOMPARE(toText(lab.preset().knobs["rate"]), "4");
        lab.setKnobs({{"rate", 1.5}});
        QCOMPARE(menu->currentText(), "Slow");
        lab.setKnobs({{"rate", 3.0}});
        QCOMPARE(menu->currentIndex(), -1);
    }
};

MENISCUS_OFFSCREEN_TEST(InspectorTest)
#include "inspector_test.moc"
