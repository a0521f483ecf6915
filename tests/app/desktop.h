// A display of its own, with the real program on it and xdotool at its keyboard and mouse.
#pragma once

#include <QProcess>
#include <QRect>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>
#include <QtEndian>

namespace meniscus::test {

constexpr int kPatienceMs = 60'000;

inline QByteArray bytesOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class Desktop
{
public:
    ~Desktop()
    {
        for (QProcess* process : {&m_program, &m_display}) {
            process->terminate();
            process->waitForFinished();
        }
    }

    /// For initTestCase(). It skips the test if there is no Xvfb.
    void start()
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
        for (const char* folder : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
            m_environment.insert(folder, m_folder.path());
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }

    void launch(const QString& preset)
    {
        m_program.setProcessEnvironment(m_environment);
        m_program.setWorkingDirectory(m_folder.path());
        m_program.setProcessChannelMode(QProcess::ForwardedChannels); // CTest looks for validation errors
        m_program.start(MENISCUS_PROGRAM, {preset, "--device", "llvmpipe"}); // Xvfb has no GPU
    }

    /// Whether Ctrl+Q ends the program well.
    bool quit()
    {
        key("ctrl+q");
        return m_program.waitForFinished(kPatienceMs) && m_program.exitStatus() == QProcess::NormalExit &&
               m_program.exitCode() == 0;
    }

    QString xdotool(const QStringList& arguments) const
    {
        QProcess process;
        process.setProcessEnvironment(m_environment);
        process.start("xdotool", arguments);
        process.waitForFinished(kPatienceMs);
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    }

    void key(const QString& keys) const { xdotool(QStringList{"key", "--delay", "60"} + keys.split(' ')); }

    void enter(const QString& text) const
    {
        xdotool({"type", "--delay", "2", text});
        key("Return");
    }

    /// Waits for a window whose title matches, and gives it the keyboard, as a window manager would.
    bool focus(const QString& title) const
    {
        QString window;
        const auto appeared = [&] { return !(window = find(title)).isEmpty(); };
        if (!QTest::qWaitFor(appeared, kPatienceMs))
            return false;
        xdotool({"windowfocus", "--sync", window});
        QTest::qWait(300); // Qt takes a change of focus in late
        return true;
    }

    /// Types a line into the dialog that these keys open, and waits for it to close.
    bool answer(const QString& keys, const QString& title, const QString& text) const
    {
        key(keys);
        if (!focus(title))
            return false;
        key("ctrl+a");
        enter(text);
        return QTest::qWaitFor([&] { return find(title).isEmpty(); }, kPatienceMs) && focus("Meniscus$");
    }

    /// Xvfb keeps its screen in an XWD file: a big-endian header, a colour map, then rows of 32-bit pixels.
    QList<quint32> pixels(const QRect& area) const
    {
        const QByteArray xwd = bytesOf(path("Xvfb_screen0"));
        const auto header = [&](int field) { return qFromBigEndian<quint32>(xwd.constData() + 4 * field); };
        const char* rows = xwd.constData() + header(0) + 12 * header(19);
        QList<quint32> found;
        for (int y = area.top(); y <= area.bottom(); ++y)
            for (int x = area.left(); x <= area.right(); ++x)
                found.append(qFromUnaligned<quint32>(rows + y * header(12) + 4 * x));
        return found;
    }

private:
    QString find(const QString& title) const
    {
        return xdotool({"search", "--limit", "1", "--onlyvisible", "--name", title});
    }

    QTemporaryDir m_folder;
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
    QProcess m_display;
    QProcess m_program;
};

} // namespace meniscus::test
