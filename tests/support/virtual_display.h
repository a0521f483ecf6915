// An X server without a screen, for tests of the whole window.
#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include <csignal>
#include <sys/prctl.h>

namespace meniscus::test {

/// It needs no application object, so a test can start it before making one.
class VirtualDisplay
{
public:
    ~VirtualDisplay()
    {
        m_server.terminate();
        m_server.waitForFinished();
    }

    /// Returns the variables that send a program there, and its user's files into path(); none if it fails.
    QProcessEnvironment start()
    {
        m_server.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); }); // the test may crash
        m_server.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp",
                                "-noreset", "-fbdir", m_folder.path()});
        while (!m_server.canReadLine())
            if (!m_server.waitForReadyRead(60'000))
                return {};
        QProcessEnvironment variables;
        variables.insert("DISPLAY", ':' + QString::fromUtf8(m_server.readLine().trimmed()));
        variables.insert("QT_QPA_PLATFORM", "xcb");
        for (const char* folder : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
            variables.insert(folder, m_folder.path());
        return variables;
    }

    /// In a folder that goes with the display.
    QString path(const QString& name = {}) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
    QProcess m_server;
};

} // namespace meniscus::test
