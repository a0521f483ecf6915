#include "core/files.h"
#include "tests/support/fake_lab.h"
#include "tests/ui/inspected_lab.h"
#include "tests/ui/offscreen_test.h"
#include "ui/presets/preset_actions.h"
#include "ui/status_bar.h"
#include "ui/viewport/orbit_control.h"

#include <QAbstractButton>
#include <QLabel>
#include <QMessageBox>
#include <QTemporaryDir>

using namespace meniscus;
using test::InspectedLab;

namespace {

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
