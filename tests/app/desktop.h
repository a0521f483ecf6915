// A display of its own, with the real program on it and xdotool at its keyboard and mouse.
#pragma once

#include "tests/support/virtual_display.h"

#include <QRect>
#include <QStandardPaths>
#include <QTest>
#include <QtEndian>

#include <list>

namespace meniscus::test {

constexpr int kPatienceMs = 120'000; // a busy machine may compile shaders for a minute

inline QByteArray bytesOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class Desktop
{
public:
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

    /// For initTestCase(). It skips the test if there is no Xvfb.
    void start()
    {
        for (const char* program : {"Xvfb", "xdotool"}) {
            if (!QStandardPaths::findExecutable(program).isEmpty())
                continue;
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), "CI must have Xvfb and xdotool.");
            QSKIP("Install Xvfb and xdotool to test the window.");
        }
        const QProcessEnvironment variables = m_display.start();
        QVERIFY(!variables.isEmpty());
        environment.insert(variables);
    }

    QString path(const QString& name) const { return m_display.path(name); }

    /// Starts a workbench beside those that are open. The functions below speak to the newest that still
    /// runs.
    void launch(const QString& preset)
    {
        QProcess& program = m_programs.emplace_back();
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(m_display.path());
        program.setProcessChannelMode(QProcess::ForwardedChannels); // CTest looks for validation errors
        program.start(MENISCUS_PROGRAM, {preset, "--device", "llvmpipe"}); // Xvfb has no GPU
        program.waitForStarted();
    }

    /// Sends a signal, and returns the exit code; -1 if the program did not end by itself.
    int stop(int signal)
    {
        kill(pid_t(m_programs.back().processId()), signal);
        return awaitEnd();
    }

    void killAll() { m_programs.clear(); }

    /// Whether Ctrl+Q ends the program well.
    bool quit()
    {
        key("ctrl+q");
        return awaitEnd() == 0;
    }

    QString xdotool(const QStringList& arguments) const
    {
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start("xdotool", arguments);
        process.waitForFinished(kPatienceMs);
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    }

    void key(const QString& keys) const { xdotool(QStringList{"key", "--delay", "60"} + keys.split(' ')); }

    /// A submenu opens from a timer, which keys that are already waiting would overtake.
    void chooseInSubmenu(const QString& keysToOpen, const QString& keysInIt) const
    {
        for (const QString& opening : keysToOpen.split(' ')) {
            key(opening);
            QTest::qWait(1000);
        }
        key(keysInIt);
    }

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

    /// Empty if there is no such window.
    QString find(const QString& title) const
    {
        return xdotool({"search", "--all", "--limit", "1", "--onlyvisible", "--pid",
                        QString::number(m_programs.back().processId()), "--name", title});
    }

    int awaitEnd()
    {
        QProcess& program = m_programs.back();
        const bool hasExited =
            program.waitForFinished(kPatienceMs) && program.exitStatus() == QProcess::NormalExit;
        const int code = hasExited ? program.exitCode() : -1;
        m_programs.pop_back();
        return code;
    }

private:
    VirtualDisplay m_display;
    std::list<QProcess> m_programs;
};

} // namespace meniscus::test
