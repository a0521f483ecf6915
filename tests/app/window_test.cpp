// Drives the real program on a display of its own, and watches the pixels of its viewport.
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRect>
#include <QSet>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>
#include <QtEndian>

namespace {

constexpr int kPatienceMs = 120'000;
constexpr QRect kMiddleOfViewport(400, 200, 320, 280);

constexpr auto kPreset = R"({
  "simulation": "tank", "name": "Small splash",
  "knobs": {"tank.size": [0.8, 0.6, 0.4], "grid.cell_size": 0.05, "camera.yaw": 0},
  "scene": {"liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.45, 0.5, 0.4]}]}
})";

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class WindowTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
    QProcess m_display;
    QProcess m_program;

    QString xdotool(const QStringList& arguments) const
    {
        QProcess process;
        process.setProcessEnvironment(m_environment);
        process.start("xdotool", arguments);
        process.waitForFinished(kPatienceMs);
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    }

    /// Xvfb keeps its screen in an XWD file: a big-endian header, a colour map, then rows of 32-bit pixels.
    QList<quint32> viewport() const
    {
        const QByteArray xwd = contentOf(m_folder.filePath("Xvfb_screen0"));
        const auto header = [&](int field) { return qFromBigEndian<quint32>(xwd.constData() + 4 * field); };
        const char* rows = xwd.constData() + header(0) + 12 * header(19);
        QList<quint32> pixels;
        for (int y = kMiddleOfViewport.top(); y <= kMiddleOfViewport.bottom(); ++y)
            for (int x = kMiddleOfViewport.left(); x <= kMiddleOfViewport.right(); ++x)
                pixels.append(qFromUnaligned<quint32>(rows + y * header(12) + 4 * x));
        return pixels;
    }

    qsizetype colorCount() const
    {
        const QList<quint32> pixels = viewport();
        return QSet<quint32>(pixels.begin(), pixels.end()).size();
    }

    bool standsStill() const
    {
        const QList<quint32> before = viewport();
        QTest::qWait(1000);
        return viewport() == before;
    }

    /// Whether the viewport changes after these commands.
    bool changesAfter(const QStringList& commands) const
    {
        const QList<quint32> before = viewport();
        xdotool(commands);
        return QTest::qWaitFor([&] { return viewport() != before; }, kPatienceMs);
    }

    double savedYaw() const
    {
        const auto preset = QJsonDocument::fromJson(contentOf(m_folder.filePath("splash.json")));
        return preset["knobs"]["camera.yaw"].toDouble();
    }

private slots:
    void initTestCase()
    {
        for (const char* program : {"Xvfb", "xdotool"}) {
            if (!QStandardPaths::findExecutable(program).isEmpty())
                continue;
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), "CI must have Xvfb and xdotool.");
            QSKIP("Install Xvfb and xdotool to test the window.");
        }
        m_display.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp",
                                 "-noreset", "-fbdir", m_folder.path()});
        QTRY_VERIFY_WITH_TIMEOUT(m_display.canReadLine(), kPatienceMs);
        m_environment.insert("DISPLAY", ':' + QString::fromUtf8(m_display.readLine().trimmed()));
        m_environment.insert("QT_QPA_PLATFORM", "xcb");
        m_environment.insert("XDG_DATA_HOME", m_folder.path());
        m_environment.insert("XDG_CONFIG_HOME", m_folder.path());
    }

    void cleanupTestCase()
    {
        for (QProcess* process : {&m_program, &m_display}) {
            process->terminate();
            process->waitForFinished();
        }
    }

    void itOpensPlayingAndObeysKeysAndTheMouse()
    {
        QFile preset(m_folder.filePath("splash.json"));
        QVERIFY(preset.open(QIODevice::WriteOnly) && preset.write(kPreset) > 0 && preset.flush());
        m_program.setProcessEnvironment(m_environment);
        m_program.setWorkingDirectory(m_folder.path());
        m_program.setProcessChannelMode(QProcess::ForwardedChannels); // CTest looks for validation errors
        m_program.start(MENISCUS_PROGRAM, {preset.fileName(), "--device", "llvmpipe"}); // Xvfb has no GPU
        const QString window =
            xdotool({"search", "--sync", "--onlyvisible", "--name", "Small splash.*Meniscus"});
        QVERIFY(!window.isEmpty());
        xdotool({"windowmove", window, "0", "0", "windowfocus", "--sync", window, "mousemove", "560", "340"});

        QTRY_VERIFY_WITH_TIMEOUT(colorCount() > 200, kPatienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(!standsStill(), kPatienceMs);
        xdotool({"key", "space"});
        QTRY_VERIFY_WITH_TIMEOUT(standsStill(), kPatienceMs);

        QVERIFY(changesAfter({"key", "ctrl+r"}));
        QTRY_VERIFY_WITH_TIMEOUT(standsStill(), kPatienceMs);
        const QList<quint32> start = viewport();
        QVERIFY(changesAfter({"key", "period"}));
        xdotool({"key", "ctrl+r"});
        QTRY_VERIFY_WITH_TIMEOUT(viewport() == start, kPatienceMs);

        QVERIFY(changesAfter({"mousedown", "1", "mousemove", "460", "340", "mouseup", "1"}));
        xdotool({"key", "ctrl+s"});
        QTRY_VERIFY_WITH_TIMEOUT(savedYaw() > 0, kPatienceMs);

        xdotool({"key", "ctrl+q"});
        QTRY_COMPARE_WITH_TIMEOUT(m_program.state(), QProcess::NotRunning, kPatienceMs);
        QCOMPARE(m_program.exitStatus(), QProcess::NormalExit);
        QCOMPARE(m_program.exitCode(), 0);
    }
};

QTEST_GUILESS_MAIN(WindowTest)
#include "window_test.moc"
