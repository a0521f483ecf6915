// What the whole window does when the machine lets it down.
#include "gpu/device/frame.h"
#include "tests/faults/faults.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/whole_window.h"

#include <QAction>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>

#include <QDockWidget>
#include <barrier>
#include <sys/resource.h>

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// A small tank, with one edit to lose.
struct EditedWindow : WholeWindow
{
    explicit EditedWindow(ui::Screen::Kind kind = ui::Screen::Kind::Rhi) : WholeWindow(kind)
    {
        Preset small = lab.preset();
        small.knobs["grid.cell_size"] = 0.1;
        lab.load(small);
        lab.setKnobs({{"transfer.flip_blend", 0.5}});
        window.resize(800, 500);
        window.show();
    }

    void press(const char* key) const
    {
        const QList<QAction*> actions = window.findChildren<QAction*>();
        (*std::ranges::find(actions, QKeySequence(key), &QAction::shortcut))->trigger();
    }

    QString message() const
    {
        const auto* label = window.findChild<QLabel*>("message");
        return label->isVisible() ? label->text() : QString();
    }

    /// On the screen, and not only in a picture that is drawn for the purpose.
    bool showsWater() const
    {
        const QImage screen = window.screen()->grabWindow(window.winId()).toImage();
        const QRect viewport = window.centralWidget()->geometry();
        int blue = 0;
        for (int y = viewport.center().y(); y < viewport.bottom(); ++y)
            for (int x = viewport.left(); x < viewport.right(); ++x)
                blue += qBlue(screen.pixel(x, y)) > qRed(screen.pixel(x, y)) + 50;
        return blue > 300;
    }

    bool hasKeptItsWork() const
    {
        const auto blend = [this] { return toText(lab.preset().knobs["transfer.flip_blend"]); };
        const bool hasEdit = blend() == "0.5" && window.isWindowModified();
        press("Ctrl+Z");
        const bool hasUndone = blend() != "0.5";
        press("Ctrl+Shift+Z");
        return hasEdit && hasUndone && blend() == "0.5";
    }
};

/// Writes fail meanwhile, as on a full disk. Nothing may be drawn, as the software driver's memory is a file
/// too, so the Runner is held up.
void onFullDisk(Lab& lab, const std::function<void()>& action)
{
    const auto meeting = std::make_shared<std::barrier<>>(2);
    lab.visit(lab, [meeting](Runner& /*runner*/) {
        meeting->arrive_and_wait();
        meeting->arrive_and_wait();
        return nullptr;
    });
    meeting->arrive_and_wait();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    action();
    setrlimit(RLIMIT_FSIZE, &usual);
    meeting->arrive_and_wait();
}

} // namespace

class WindowFaultsTest : public QObject
{
    Q_OBJECT

    const QString m_lose = qEnvironmentVariable(kLoseOnFile);
    const QString m_noMemory = qEnvironmentVariable(kNoMemoryWhileFile);
    QTemporaryDir m_folder;

private slots:
    void cleanup() { QFile::remove(m_noMemory); }

    void aLostDeviceIsReplaced_data()
    {
        QTest::addColumn<QByteArray>("key");
        QTest::newRow("in a step") << QByteArray(".");
        QTest::newRow("while playing") << QByteArray("Space");
        QTest::newRow("in showing a panel") << QByteArray("Ctrl+Alt+2");
        QTest::newRow("in a drawing") << QByteArray("Alt+2");
        QTest::newRow("in a start") << QByteArray("Ctrl+R");
        QTest::newRow("in a snapshot") << QByteArray("F5");
    }

    void aLostDeviceIsReplaced()
    {
        QFETCH(QByteArray, key);
        EditedWindow w;
        auto* floating = w.window.findChild<QDockWidget*>("log");
        floating->setFloating(true);
        floating->move(850, 0);
        QVERIFY(w.steps());
        QTRY_VERIFY_WITH_TIMEOUT(w.showsWater(), kWindowPatienceMs);
        writeFile(m_lose, {});
        w.press(key);
        QVERIFY(QTest::qWaitFor([&] { return !QFile::exists(m_lose); }, kWindowPatienceMs));
        for (int frame = 0; frame < 3; ++frame) // before the window has noticed
            w.window.centralWidget()->repaint();
        QTRY_VERIFY2_WITH_TIMEOUT(w.message().contains("device was reset"), qPrintable(w.message()),
                                  kWindowPatienceMs);
        QVERIFY(w.hasKeptItsWork() && w.steps() && floating->isVisible());
        w.press("Alt+1");
        QTRY_VERIFY_WITH_TIMEOUT(w.showsWater(), kWindowPatienceMs);
    }

    /// The address sanitizer tells if Qt fills in the result after the frame has gone.
    void aDeviceThatIsLostWithinAReadEndsCleanly()
    {
        const gpu::Platform platform;
        gpu::Device device(platform.createRhi(platform.choose("llvmpipe")));
        const gpu::Buffer buffer = device.storage(1024);
        writeFile(m_lose, {});
        QVERIFY_THROWS_EXCEPTION(Error, gpu::download(device, buffer));
    }

    void aPlainScreenShowsWaterAndOutlastsALoss()
    {
        EditedWindow w(ui::Screen::Kind::Plain);
        QVERIFY(w.steps());
        QTRY_VERIFY_WITH_TIMEOUT(w.showsWater(), kWindowPatienceMs);
        writeFile(m_lose, {});
        w.press("Space");
        QTRY_VERIFY_WITH_TIMEOUT(w.message().contains("device was reset"), kWindowPatienceMs);
        QVERIFY(w.hasKeptItsWork() && w.steps());
        QTRY_VERIFY_WITH_TIMEOUT(w.showsWater(), kWindowPatienceMs);
    }

    void anEditThatFindsNoMemoryIsTakenBack()
    {
        EditedWindow w;
        QVERIFY(w.steps());
        const Preset before = w.lab.preset();
        writeFile(m_noMemory, {});
        w.lab.setKnobs({{"grid.cell_size", 0.008}});
        QTRY_VERIFY_WITH_TIMEOUT(w.message().contains("out of memory"), kWindowPatienceMs);
        QVERIFY(w.lab.preset() == before && w.hasKeptItsWork());
        QFile::remove(m_noMemory);
        QVERIFY(w.steps());
        QTRY_VERIFY_WITH_TIMEOUT(w.showsWater(), kWindowPatienceMs);
    }

    void aFullDiskLeavesTheOldFilesAndTheChanges()
    {
        EditedWindow w;
        QVERIFY(w.steps());
        const QString preset = m_folder.filePath("old.json");
        writeFile(preset, "old");
        w.lab.restore({w.lab.preset(), w.lab.document().saved, preset});
        QString shown;
        onFullDisk(w.lab, [&] { w.press("Ctrl+S"); });
        QTimer::singleShot(0, this, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            qobject_cast<QLineEdit*>(dialog->focusWidget())->setText(m_folder.filePath("chart.svg"));
            onFullDisk(w.lab, [&] { dialog->accept(); });
            for (const QLabel* label : dialog->findChildren<QLabel*>())
                shown += label->isVisible() ? label->text() : QString();
            dialog->reject();
        });
        w.press("Ctrl+E");
        VERIFY_CONTAINS(w.message(), "old.json: can't be written");
        VERIFY_CONTAINS(shown, "chart.svg: can't be written");
        QCOMPARE(namesIn(m_folder.path()), QStringList{"old.json"});
        QCOMPARE(contentOf(preset), "old");
        QVERIFY(!w.lab.save("/proc/new.json", "New")); // not even root can make a file there
        VERIFY_CONTAINS(w.message(), "new.json: can't be written");
        QVERIFY(w.hasKeptItsWork());
        w.press("Ctrl+S");
        QVERIFY(!w.window.isWindowModified());
    }
};

int main(int argc, char** argv)
{
    const QTemporaryDir triggers;
    QProcessEnvironment faults;
    addFault(faults, kLoseOnFile, triggers.filePath("lose"));
    addFault(faults, kNoMemoryWhileFile, triggers.filePath("no-memory"));
    return runOnVirtualDisplay<WindowFaultsTest>(argc, argv, faults);
}

#include "window_faults_test.moc"
