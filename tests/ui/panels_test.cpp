#include "tests/support/fake_lab.h"
#include "tests/ui/offscreen_test.h"
#include "ui/shell/status_bar.h"
#include "ui/viewport/orbit_control.h"

#include <QLabel>

using namespace meniscus;

namespace {

QString textOf(const QWidget& widget)
{
    QStringList texts;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        texts.append(label->text());
    return texts.join('\n');
}

} // namespace

class PanelsTest : public QObject
{
    Q_OBJECT

private slots:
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
        QVERIFY(!f.lab.document().isModified());
        ui::resetCamera(f.lab);
        QVERIFY(f.lab.preset() == f.lab.document().saved);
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
