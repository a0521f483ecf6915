// The layout, the themes, the camera's views and the log.
#include "tests/support/fake_lab.h"
#include "tests/ui/offscreen_test.h"
#include "ui/shell/appearance.h"
#include "ui/shell/camera_views.h"
#include "ui/shell/log_panel.h"
#include "ui/shell/window_layout.h"
#include "ui/theme.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QSettings>
#include <QTemporaryDir>

using namespace meniscus;

namespace {

struct DockedWindow : QMainWindow
{
    DockedWindow()
    {
        setCentralWidget(new QWidget);
        layout->fillMenu(*menuBar()->addMenu("View"));
        show();
    }

    QDockWidget* dock(const QString& name)
    {
        auto* made = new QDockWidget(name, this);
        made->setObjectName(name);
        addDockWidget(Qt::RightDockWidgetArea, made);
        return made;
    }

    QDockWidget* presets = dock("presets");
    QDockWidget* log = dock("log");
    ui::WindowLayout* layout = new ui::WindowLayout(*this);
};

QAction* actionCalled(const QMenu& menu, const QString& text)
{
    const QList<QAction*> actions = menu.actions();
    return *std::ranges::find(actions, text, &QAction::iconText);
}

/// As the Web Content Accessibility Guidelines define it.
double contrast(const QColor& a, const QColor& b)
{
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double v) {
            return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
               0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

} // namespace

class ShellTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_config;

private slots:
    void init()
    {
        QCoreApplication::setOrganizationName("Meniscus");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_config.path());
        QSettings().clear();
    }

    void theLayoutIsRememberedAndCanBeReset()
    {
        {
            DockedWindow first;
            first.addDockWidget(Qt::LeftDockWidgetArea, first.presets);
            first.log->close();
            first.layout->setFullScreen(true); // which is not what it remembers
            first.layout->save();
        }
        DockedWindow second;
        QCOMPARE(second.dockWidgetArea(second.presets), Qt::LeftDockWidgetArea);
        QVERIFY(second.presets->isVisible() && !second.log->isVisible());
        second.layout->reset();
        QCOMPARE(second.dockWidgetArea(second.presets), Qt::RightDockWidgetArea);
        QVERIFY(second.log->isVisible());
    }

    void aLayoutOfFormatOneOpens()
    {
        const QSettings frozen(MENISCUS_SOURCE_DIR "/tests/data/layout-1.conf", QSettings::IniFormat);
        QSettings().setValue("layout", frozen.value("layout"));
        const DockedWindow window;
        QCOMPARE(window.dockWidgetArea(window.presets), Qt::LeftDockWidgetArea);
        QCOMPARE(window.dockWidgetArea(window.log), Qt::BottomDockWidgetArea);
    }

    void aDockThatIsNewerThanTheLayoutBecomesATab()
    {
        const QSettings frozen(MENISCUS_SOURCE_DIR "/tests/data/layout-1.conf", QSettings::IniFormat);
        QSettings().setValue("layout", frozen.value("layout"));
        QMainWindow window;
        window.setCentralWidget(new QWidget);
        QMap<QString, QDockWidget*> docks;
        for (const QString name : {"presets", "profiler", "study", "log"}) {
            docks[name] = new QDockWidget(name, &window);
            docks[name]->setObjectName(name);
            window.addDockWidget(name == "presets" ? Qt::RightDockWidgetArea : Qt::TopDockWidgetArea,
                                 docks[name]);
        }
        new ui::WindowLayout(window);
        window.show();
        QCOMPARE(window.dockWidgetArea(docks["presets"]), Qt::LeftDockWidgetArea);
        QCOMPARE(window.dockWidgetArea(docks["study"]), Qt::BottomDockWidgetArea);
        QCOMPARE(window.tabifiedDockWidgets(docks["profiler"]).size(), 2);
        QVERIFY(!docks["study"]->isHidden());
        QTRY_VERIFY(!docks["profiler"]->visibleRegion().isEmpty());
    }

    void newerDocksLeaveTheFrontTabInFront_data()
    {
        QTest::addColumn<QString>("front");
        for (const char* name : {"profiler", "log"})
            QTest::newRow(name) << name;
    }

    void newerDocksLeaveTheFrontTabInFront()
    {
        QFETCH(QString, front);
        const auto stack = [](QMainWindow& window, const QStringList& names) {
            window.setCentralWidget(new QWidget);
            QMap<QString, QDockWidget*> docks;
            for (const QString& name : names) {
                docks[name] = new QDockWidget(name, &window);
                docks[name]->setObjectName(name);
                window.addDockWidget(Qt::BottomDockWidgetArea, docks[name]);
                if (name != names.front())
                    window.tabifyDockWidget(docks[names.front()], docks[name]);
            }
            return docks;
        };
        QMainWindow older;
        QDockWidget* raised = stack(older, {"profiler", "log"})[front];
        const auto* layout = new ui::WindowLayout(older);
        older.show();
        raised->raise();
        layout->save();

        QMainWindow newer;
        const auto docks = stack(newer, {"profiler", "signals", "study", "log"});
        new ui::WindowLayout(newer);
        newer.show();
        for (const auto& [name, dock] : docks.asKeyValueRange())
            QTRY_COMPARE(!dock->visibleRegion().isEmpty(), name == front);
    }

    void aLayoutDamagedAnywhereGivesTheDefault()
    {
        {
            DockedWindow first;
            first.log->close();
            first.layout->save();
        }
        const QByteArray sound = QByteArray::fromBase64(QSettings().value("layout").toByteArray());
        for (qsizetype at = 0; at < sound.size(); at += 7) {
            QByteArray flipped = sound;
            flipped[at] = char(~flipped[at]);
            for (const QByteArray& damaged : {flipped, sound.left(at)}) {
                QSettings().setValue("layout", damaged.toBase64());
                QVERIFY(DockedWindow().log->isVisible());
            }
        }
    }

    void aDockOnAMonitorThatIsGoneComesBack()
    {
        const DockedWindow window;
        window.log->setFloating(true);
        window.log->move(20'000, 300);
        window.log->close();
        window.log->toggleViewAction()->trigger();
        QVERIFY(window.log->isVisible() && !window.log->isFloating());
    }

    void fullScreenPutsThePanelsAwayAndBack()
    {
        const DockedWindow window;
        window.log->close();
        window.layout->setFullScreen(true);
        QVERIFY(window.isFullScreen() && !window.presets->isVisible() && !window.menuBar()->isVisible());
        window.layout->setFullScreen(false);
        QVERIFY(!window.isFullScreen() && window.presets->isVisible() && !window.log->isVisible());
    }

    void textIsReadableInBothThemes()
    {
        for (const bool dark : {false, true}) {
            const QPalette palette = ui::themePalette(dark);
            QCOMPARE(ui::isDark(palette), dark);
            for (const auto ink : {QPalette::Text, QPalette::PlaceholderText, QPalette::Link})
                for (const auto ground : {QPalette::Base, QPalette::Window})
                    QCOMPARE_GE(contrast(palette.color(ink), palette.color(ground)), 4.5);
        }
    }

    void theChosenThemeIsRemembered()
    {
        QMenu first;
        ui::offerThemes(first);
        actionCalled(first, "Dark")->trigger();
        QApplication::setPalette(ui::themePalette(false));
        QMenu second;
        ui::offerThemes(second);
        QVERIFY(ui::isDark(QApplication::palette()) && actionCalled(second, "Dark")->isChecked());
    }

    void frameAllKeepsTheDirection()
    {
        test::FakeLab f;
        QMenu menu;
        f.lab.setKnobs({{"camera.yaw", 70.0}, {"camera.zoom", 5.0}});
        ui::offerCameraViews(menu, f.lab)->trigger();
        QCOMPARE(f.knob("camera.yaw") + ' ' + f.knob("camera.zoom"), "70 1");
        actionCalled(menu, "From Above")->trigger();
        QCOMPARE(f.knob("camera.pitch"), "90");
    }

    void theLogKeepsTextAsTextAndCountsWhatIsUnseen()
    {
        test::FakeLab f;
        ui::LogPanel log(f.lab);
        f.lab.report(Lab::Severity::Warning, "<b>.json is odd");
        QVERIFY(log.toPlainText().endsWith("Warning <b>.json is odd"));
        QCOMPARE(log.windowTitle(), "Log (1)");
        log.show();
        QTRY_COMPARE(log.windowTitle(), "Log");
    }
};

MENISCUS_OFFSCREEN_TEST(ShellTest)
#include "shell_test.moc"
