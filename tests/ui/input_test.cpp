// What reaches the Lab from the mouse, a finger, the toolbar and the desktop's settings.
#include "core/files.h"
#include "tests/support/fake_lab.h"
#include "tests/ui/offscreen_test.h"
#include "ui/shell/desktop_preferences.h"
#include "ui/shell/simulation_switch.h"
#include "ui/viewport/pointer_control.h"

#include <QDir>
#include <QTemporaryDir>
#include <QWidget>

using namespace meniscus;
using test::FakeLab;

class InputTest : public QObject
{
    Q_OBJECT

private slots:
    void theMouseIsMappedThroughThePicture()
    {
        FakeLab f;
        QWidget view;
        view.resize(400, 200);
        new ui::PointerControl(f.lab, view, [] { return QRectF(100, 0, 200, 200); });
        view.show();
        const auto seenAt = [&](QPoint place) {
            QTest::mouseMove(view.windowHandle(), place);
            f.step();
            return f.device.newest->pointer;
        };
        QCOMPARE(seenAt({150, 100}), (Pointer{true, false, {0.25, 0.5}}));
        QCOMPARE(seenAt({310, 50}), (Pointer{true, false, {1, 0.25}}));
        QVERIFY(!seenAt({390, 50}).present);
    }

    void aTapClicksAndThenLeaves()
    {
        FakeLab f;
        QWidget view;
        view.resize(200, 200);
        new ui::PointerControl(f.lab, view, [&] { return QRectF(view.rect()); });
        view.show();
        f.lab.setPlaying(true);
        const std::unique_ptr<QPointingDevice> screen(QTest::createTouchDevice());
        QTest::touchEvent(view.windowHandle(), screen.get()).press(0, {50, 150}).commit(false);
        QTest::touchEvent(view.windowHandle(), screen.get()).release(0, {50, 150}).commit(false);
        f.step();
        QCOMPARE(f.device.newest->pointer, (Pointer{true, true, {0.25, 0.75}}));
        f.step();
        QVERIFY(!f.device.newest->pointer.present);
    }

    void theSwitchAndTheLabFollowEachOther()
    {
        FakeLab f;
        QObject owner;
        const QList<QAction*> actions = ui::makeSimulationSwitch(f.lab, &owner)->actions();
        QCOMPARE(actions[1]->shortcut(), QKeySequence("Ctrl+2"));
        actions[1]->trigger();
        QCOMPARE(f.lab.preset().type, &f.second);
        f.lab.load(defaultPreset(f.first));
        QVERIFY(actions[0]->isChecked());
    }

    void reducedMotionIsReadFromTheDesktop()
    {
        const QTemporaryDir config;
        qputenv("XDG_CONFIG_HOME", config.path().toUtf8());
        qputenv("XDG_CONFIG_DIRS", config.path().toUtf8());
        qunsetenv("XDG_CURRENT_DESKTOP");
        QVERIFY(!ui::desktopPrefersReducedMotion());
        writeFile(config.filePath("kdeglobals"), "[KDE]\nAnimationDurationFactor=0\n");
        QVERIFY(ui::desktopPrefersReducedMotion());
    }
};

MENISCUS_OFFSCREEN_TEST(InputTest)
#include "input_test.moc"
