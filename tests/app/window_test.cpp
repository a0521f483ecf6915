// Drives the real program, and watches its pixels and its files.
#include "core/files.h"
#include "tests/app/desktop.h"
#include "tests/faults/faults.h"
#include "tests/support/scenes.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScopedValueRollback>
#include <QSet>
#include <QXmlStreamReader>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr QRect kMiddleOfViewport(400, 200, 320, 280);
constexpr QRect kAboveTheNote(400, 170, 320, 110);
constexpr QRect kLeftEdge(10, 200, 20, 200);

constexpr auto kPreset = R"({
  "simulation": "tank", "name": "Small splash",
  "knobs": {"tank.size": [0.8, 0.6, 0.4], "grid.cell_size": 0.05, "camera.yaw": 0},
  "scene": {"liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.45, 0.5, 0.4]}]}
})";

qsizetype countColors(const QList<quint32>& pixels)
{
    return QSet<quint32>(pixels.begin(), pixels.end()).size();
}

/// The text of an SVG file; empty if it is not well formed or holds a bitmap.
QString textOfVectors(const QByteArray& svg)
{
    QString text;
    for (QXmlStreamReader xml(svg); !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::Invalid || xml.name() == u"image")
            return {};
        text += xml.text();
    }
    return text;
}

} // namespace

class WindowTest : public QObject
{
    Q_OBJECT

    Desktop m_desktop;

    QList<quint32> viewport() const { return m_desktop.pixels(kMiddleOfViewport); }
    QByteArray file(const QString& name) const { return bytesOf(m_desktop.path(name)); }

    bool standsStill() const
    {
        const QList<quint32> before = viewport();
        QTest::qWait(1000);
        return viewport() == before;
    }

    /// QTRY_VERIFY would ask again after a yes, and a busy machine may show no new frame in that second. The
    /// note that the simulation is starting moves too, so the water has to be there first.
    bool startsMoving() const
    {
        return QTest::qWaitFor([&] { return showsWater() && !standsStill(); }, kPatienceMs);
    }

    /// Whether the viewport changes after these commands.
    bool changesAfter(const QStringList& commands) const
    {
        const QList<quint32> before = viewport();
        m_desktop.xdotool(commands);
        return QTest::qWaitFor([&] { return viewport() != before; }, kPatienceMs);
    }

    double savedKnob(const QString& name, const QString& key) const
    {
        return QJsonDocument::fromJson(file(name))["knobs"][key].toDouble();
    }

    /// The text of every recovery file.
    QList<QByteArray> recoveryFiles() const
    {
        QList<QByteArray> texts;
        for (const QFileInfo& found : QDir(m_desktop.path("meniscus/recovery")).entryInfoList({"*.json"}))
            texts.append(bytesOf(found.filePath()));
        return texts;
    }

    bool showsWater() const { return countColors(m_desktop.pixels(kAboveTheNote)) > 100; }

    /// Opens splash.json, pauses it and changes a knob, then waits for that to reach the disk.
    bool launchAndSetBlend(const QByteArray& blend)
    {
        m_desktop.launch("splash.json");
        if (!m_desktop.focus("^Small splash [^*]*$"))
            return false;
        m_desktop.key("space ctrl+f");
        m_desktop.enter("flip_blend");
        m_desktop.enter(blend);
        return QTest::qWaitFor([&] { return recoveryFiles().join().contains(blend); }, kPatienceMs);
    }

    bool launchAndRestore()
    {
        m_desktop.launch("springs-honey");
        if (!m_desktop.focus("Unsaved Work"))
            return false;
        m_desktop.key("Return");
        return m_desktop.focus("^Small splash\\*");
    }

private slots:
    void initTestCase() { m_desktop.start(); }

    void init()
    {
        m_desktop.killAll();
        for (const char* folder : {"meniscus", "Meniscus"})
            QDir(m_desktop.path(folder)).removeRecursively();
        writeFile(m_desktop.path("splash.json"), kPreset);
    }

    void itOpensPlayingAndObeysKeysAndTheMouse()
    {
        m_desktop.launch("splash.json");
        QVERIFY(m_desktop.focus("Small splash.*Meniscus"));
        m_desktop.xdotool({"mousemove", "560", "340"});

        QVERIFY(startsMoving());
        m_desktop.key("space");
        QTRY_VERIFY_WITH_TIMEOUT(standsStill(), kPatienceMs);

        QVERIFY(changesAfter({"key", "ctrl+r"}));
        QTRY_VERIFY_WITH_TIMEOUT(standsStill(), kPatienceMs);
        const QList<quint32> start = viewport();
        QVERIFY(changesAfter({"key", "period"}));
        m_desktop.key("ctrl+r");
        QTRY_VERIFY_WITH_TIMEOUT(viewport() == start, kPatienceMs);

        QVERIFY(changesAfter({"key", "ctrl+2"}));
        m_desktop.key("ctrl+1");
        QTRY_VERIFY_WITH_TIMEOUT(viewport() == start, kPatienceMs);

        QVERIFY(changesAfter({"mousedown", "1", "mousemove", "460", "340", "mouseup", "1"}));
        m_desktop.key("ctrl+s");
        QTRY_VERIFY_WITH_TIMEOUT(savedKnob("splash.json", "camera.yaw") > 0, kPatienceMs);
        QVERIFY(m_desktop.quit());
    }

    void aDayOfWorkIsThereAfterARestart()
    {
        m_desktop.launch("springs-honey");
        QVERIFY(m_desktop.focus("Meniscus$"));
        QVERIFY(m_desktop.answer("ctrl+o", "Open Preset", m_desktop.path("splash.json")));
        QVERIFY(m_desktop.focus("^Small splash [^*]*$"));
        QVERIFY(startsMoving() && startsMoving()); // the first change may be that of the preset
        m_desktop.key("ctrl+b ctrl+f");
        m_desktop.enter("flip_blend");
        m_desktop.enter("0,5");
        QVERIFY(m_desktop.focus("^Small splash\\*"));
        m_desktop.xdotool({"mousemove", "560", "120", "click", "1"});
        m_desktop.key("ctrl+z");
        QVERIFY(m_desktop.focus("^Small splash [^*]*$"));
        m_desktop.key("ctrl+shift+z");
        QVERIFY(m_desktop.focus("^Small splash\\*"));
        QVERIFY(m_desktop.answer("ctrl+shift+s", "Save Preset", m_desktop.path("half.json")));
        QTRY_COMPARE_WITH_TIMEOUT(savedKnob("half.json", "transfer.flip_blend"), 0.5, kPatienceMs);

        m_desktop.key("ctrl+alt+1");
        for (const char* name : {"chart.svg", "chart.pdf", "chart.csv"})
            QVERIFY(m_desktop.answer("ctrl+e", "Export Chart", m_desktop.path(name)));
        QVERIFY(m_desktop.answer("ctrl+alt+3 ctrl+e", "Export Chart", m_desktop.path("bars.csv")));
        const QString text = textOfVectors(file("chart.svg"));
        QVERIFY2(text.contains("pressure") && text.contains("(ms)") && text.contains("llvmpipe"),
                 qPrintable(text));
        QVERIFY(file("chart.pdf").startsWith("%PDF") && !file("chart.pdf").contains("/Subtype /Image"));
        const QList<QByteArray> rows = file("chart.csv").trimmed().split('\n');
        QVERIFY(rows.size() > 3 && rows.front().contains("pressure_ms"));
        QCOMPARE(rows.back().count(','), rows.front().count(','));
        QVERIFY2(file("bars.csv").startsWith("pass,before_ms,after_ms") &&
                     file("bars.csv").contains("\npressure,"),
                 file("bars.csv"));

        m_desktop.key("space"); // on a busy machine, a playing window opens its menus late
        QTRY_VERIFY_WITH_TIMEOUT(standsStill(), kPatienceMs);
        const QList<quint32> withPresets = m_desktop.pixels(kLeftEdge);
        m_desktop.chooseInSubmenu("alt+v p", "Down Down Return");
        QTRY_VERIFY_WITH_TIMEOUT(countColors(m_desktop.pixels(kLeftEdge)) < countColors(withPresets),
                                 kPatienceMs);
        const quint32 edge = m_desktop.pixels(kLeftEdge).front();
        QVERIFY(edge != withPresets.front());
        QVERIFY(m_desktop.quit());

        m_desktop.launch("springs-honey");
        QVERIFY(m_desktop.focus("Meniscus$"));
        m_desktop.key("space");
        QTRY_VERIFY_WITH_TIMEOUT(standsStill(), kPatienceMs);
        m_desktop.chooseInSubmenu("alt+f r", "Return");
        QVERIFY(m_desktop.focus("^half .*Meniscus$"));
        QTRY_COMPARE_WITH_TIMEOUT(m_desktop.pixels(kLeftEdge).front(), edge, kPatienceMs);
        QVERIFY(m_desktop.quit());
    }

    void unsavedWorkOutlastsTwoKillsAndAnotherWorkbench()
    {
        QVERIFY(launchAndSetBlend("0.6125"));
        const QByteArray first = recoveryFiles().value(0);
        QVERIFY(launchAndSetBlend("0.3125")); // which a question about the first one's work would block
        QCOMPARE(m_desktop.stop(SIGKILL), -1);
        QCOMPARE(recoveryFiles().size(), 2);

        QVERIFY(launchAndRestore());
        QCOMPARE(m_desktop.stop(SIGKILL), -1);
        QVERIFY(launchAndRestore());
        QVERIFY(standsStill() && !showsWater());
        m_desktop.key("space");
        QTRY_VERIFY_WITH_TIMEOUT(showsWater(), kPatienceMs);
        m_desktop.key("ctrl+s");
        QTRY_COMPARE_WITH_TIMEOUT(savedKnob("splash.json", "transfer.flip_blend"), 0.3125, kPatienceMs);
        QVERIFY(m_desktop.quit());
        QCOMPARE(recoveryFiles(), QList{first});

        QCOMPARE(m_desktop.stop(SIGTERM), 130);
        QVERIFY(recoveryFiles().join().contains("0.6125"));
    }

    void aPresetThatWasOpenAtAKillWaitsButNotAfterCtrlC()
    {
        SKIP_UNLESS_LONG();
        for (const int signal : {SIGINT, SIGKILL}) {
            m_desktop.launch("splash.json");
            QVERIFY(m_desktop.focus("Meniscus$"));
            QTRY_VERIFY_WITH_TIMEOUT(showsWater(), kPatienceMs);
            QCOMPARE(m_desktop.stop(signal), signal == SIGINT ? 130 : -1);
        }
        m_desktop.launch("splash.json");
        QVERIFY(m_desktop.focus("Meniscus$"));
        QTRY_VERIFY_WITH_TIMEOUT(countColors(viewport()) > 2, kPatienceMs); // the note, or else water
        QVERIFY(standsStill() && !showsWater());
        m_desktop.key("space");
        QTRY_VERIFY_WITH_TIMEOUT(showsWater(), kPatienceMs);
        QVERIFY(m_desktop.quit());
        QCOMPARE(QDir(m_desktop.path("meniscus/recovery")).entryList(QDir::Files), QStringList());
    }

    void theViewportIsQRhisUnlessTheCardCannotPresent()
    {
        for (const bool crashes : {false, true}) {
            QProcessEnvironment environment = m_desktop.environment;
            addFault(environment, kCrashOnPresent, crashes ? "1" : "0");
            addFault(environment, kPassAsCard, "1");
            QProcess bench;
            bench.setProcessEnvironment(environment);
            bench.start(MENISCUS_PROGRAM, {"bench", "--window", "--case", "small", "--set",
                                           "render.resolution=0.25", "--device", "llvmpipe", "--json"});
            QVERIFY(bench.waitForFinished(3 * kPatienceMs));
            const QJsonDocument report = QJsonDocument::fromJson(bench.readAllStandardOutput());
            QCOMPARE(report["screen"].toString(), crashes ? "plain" : "rhi");
            QCOMPARE(report["width"].toInt(), 1920);
            QCOMPARE_GT(report["first_picture_s"].toDouble(), 0.0);
        }
    }

    void withoutADriverItEndsAndTellsAUserWhoHasNoTerminal()
    {
        const QScopedValueRollback usual(m_desktop.environment);
        m_desktop.environment.insert("VK_DRIVER_FILES", m_desktop.path("none.json"));
        m_desktop.launch("splash.json");
        QCOMPARE(m_desktop.awaitEnd(), 3);

        m_desktop.environment.insert("DESKTOP_STARTUP_ID", "test");
        m_desktop.launch("splash.json");
        QVERIFY(m_desktop.focus("Can't Start"));
        m_desktop.key("Return");
        QCOMPARE(m_desktop.awaitEnd(), 3);
    }
};

QTEST_GUILESS_MAIN(WindowTest)
#include "window_test.moc"
