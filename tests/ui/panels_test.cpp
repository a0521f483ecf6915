#include "core/files.h"
#include "core/preset/preset_file.h"
#include "tests/support/fake_lab.h"
#include "tests/ui/offscreen_test.h"
#include "ui/inspector/inspector.h"
#include "ui/presets/preset_actions.h"
#include "ui/status_bar.h"
#include "ui/viewport/message_bar.h"
#include "ui/viewport/orbit_control.h"

#include <QAbstractButton>
#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QScrollBar>
#include <QSlider>
#include <QTemporaryDir>

using namespace meniscus;

namespace {

struct InspectedLab : test::FakeLab
{
    InspectedLab()
    {
        inspector.show();
        if (!QTest::qWaitForWindowActive(&inspector))
            qFatal("The inspector was never shown.");
    }

    template <typename Control>
    Control* control(const QString& key, int index = 0)
    {
        return inspector.findChild<QWidget*>(key)->findChildren<Control*>().at(index);
    }

    QLineEdit* type(const QString& key, const QString& text, int index = 0)
    {
        auto* field = control<QLineEdit>(key, index);
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, text);
        return field;
    }

    void enter(const QString& key, const QString& text, int index = 0)
    {
        QTest::keyClick(type(key, text, index), Qt::Key_Return);
    }

    ui::Inspector inspector{lab, {Knob::Effect::Live, Knob::Effect::Restart, Knob::Effect::Display}};
};

QString textOf(const QWidget& widget)
{
    QStringList texts;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        texts.append(label->text());
    return texts.join('\n');
}

void answerNextQuestion(QMessageBox::StandardButton answer)
{
    QTimer::singleShot(0, [answer] {
        qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(answer)->click();
    });
}

} // namespace

class PanelsTest : public QObject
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

    void aGermanDesktopTakesCommasAndPoints()
    {
        QLocale::setDefault(QLocale::German);
        InspectedLab f;
        f.enter("rate", "0,5");
        QCOMPARE(f.knob("rate"), "0.5");
        f.enter("rate", "1.500");
        QCOMPARE(f.knob("rate"), "1.5");
    }

    void lookingAtAValueNeverRoundsIt()
    {
        InspectedLab f;
        QCOMPARE(f.control<QLineEdit>("damping")->text().toDouble(), 1e-5);
        f.enter("step", "");
        f.control<QLineEdit>("rate")->setFocus();
        QVERIFY(!f.lab.current().isModified());
    }

    void aRefusedValueIsAMessageAndGoesBack()
    {
        InspectedLab f;
        const ui::MessageBar bar(f.lab);
        for (const char* text : {"5000", "10,000", "nan", "many"}) {
            f.enter("size", text);
            QCOMPARE(f.control<QLineEdit>("size")->text(), "10");
            QVERIFY(textOf(bar).startsWith("size: "));
        }
        QCOMPARE(f.messages.size(), 4);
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
        f.inspector.resize(400, 120);
        for (QWidget* control : QList<QWidget*>{f.control<QSlider>("rate"), f.control<QComboBox>("mode")}) {
            f.inspector.ensureWidgetVisible(control);
            const int scrolled = f.inspector.verticalScrollBar()->value();
            QTest::wheelEvent(f.inspector.windowHandle(),
                              control->mapTo(&f.inspector, control->rect().center()), {0, -120});
            QTRY_VERIFY(f.inspector.verticalScrollBar()->value() > scrolled);
        }
        QVERIFY(!f.lab.current().isModified());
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

    void openingAsksBeforeItDiscardsAndRefusesABrokenFile()
    {
        InspectedLab f;
        const QTemporaryDir folder;
        ui::PresetActions actions(f.lab, f.inspector);
        writeFile(folder.filePath("broken.json"), R"({"simulation": "first", "knobs": {"rate": 99}})");
        writeFile(folder.filePath("good.json"), R"({"simulation": "first", "knobs": {"rate": 4}})");
        f.enter("rate", "2");

        QVERIFY(!actions.open(folder.filePath("broken.json")));
        QVERIFY(f.messages.value(0).contains("broken.json"));
        answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!actions.open(folder.filePath("good.json")));
        QCOMPARE(f.knob("rate"), "2");
        answerNextQuestion(QMessageBox::Discard);
        QVERIFY(actions.open(folder.filePath("good.json")));
        QCOMPARE(f.control<QLineEdit>("rate")->text(), "4");
    }

    void draggingOrbitsAndPansWithoutModifyingThePreset()
    {
        test::FakeLab f;
        QWidget view;
        view.resize(400, 200);
        view.installEventFilter(new ui::OrbitControl(f.lab, &view));
        view.show();
        for (const Qt::MouseButton button : {Qt::LeftButton, Qt::RightButton}) {
            QTest::mousePress(view.windowHandle(), button, {}, {100, 100});
            QTest::mouseMove(view.windowHandle(), {200, 100});
            QTest::mouseRelease(view.windowHandle(), button, {}, {200, 100});
        }
        QCOMPARE_LT(f.knob("camera.yaw").toDouble(), 24.0);
        QCOMPARE(f.knob("camera.pan"), "[0.5,0]"); // half of the view's height
        QVERIFY(!f.lab.current().isModified());
        ui::resetCamera(f.lab);
        QVERIFY(f.lab.preset() == f.lab.current().saved);
    }

    void theStatusBarShowsHeadlineMetricsAndTime()
    {
        test::FakeLab f;
        const ui::StatusBar bar(f.lab);
        f.step(30);
        QTRY_VERIFY(textOf(bar).contains("t = 0.250 s"));
        QVERIFY(textOf(bar).contains("10 beads"));
        QVERIFY(!textOf(bar).contains("sum"));
    }
};

MENISCUS_OFFSCREEN_TEST(PanelsTest)
#include "panels_test.moc"
