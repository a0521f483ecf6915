#include "app/console.h"

#include "app/arguments.h"
#include "app/interruption.h"
#include "core/files.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <unistd.h>

namespace meniscus::app {
namespace {

bool printLine(std::FILE* stream, const QString& text)
{
    const QByteArray line = (text.endsWith('\n') ? text : text + '\n').toUtf8();
    return std::fwrite(line.data(), line.size(), 1, stream) == 1 && std::fflush(stream) == 0;
}

bool isDebugging()
{
    return !qEnvironmentVariableIsEmpty("MENISCUS_DEBUG");
}

} // namespace

void prepareStreams()
{
    // A file takes the lowest free descriptor, so it would get what is printed to a closed stream.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void printResult(const QString& text)
{
    // A reader such as head that has seen enough is no failure, and nor is a terminal that has hung up.
    if (!printLine(stdout, text) && errno != EPIPE && (errno != EIO || !hasHungUp()))
        failToWrite("standard output", qt_error_string(errno));
}

void printNote(const QString& text)
{
    printLine(stderr, text);
}

void printWarning(const QString& text)
{
    printNote("warning: " + text);
}

void printError(const QString& text)
{
    printNote("error: " + text);
}

QString formatTable(const QList<QStringList>& rows)
{
    QList<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QStringList lines;
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += column + 1 < row.size() ? row[column].leftJustified(widths[column] + 2) : row[column];
        lines.append(line);
    }
    return lines.join('\n');
}

void hideQtMessages()
{
    if (isDebugging())
        return;
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
        if (type != QtFatalMsg)
            return;
        printError(message.trimmed() + "\nSet MENISCUS_DEBUG=1 to see what led to this.");
        std::_Exit(int(ExitCode::RunFailed));
    });
}

DriverSilence::DriverSilence()
{
    const int nowhere = isDebugging() ? -1 : open("/dev/null", O_WRONLY);
    if (nowhere < 0)
        return;
    m_savedDescriptor = dup(STDERR_FILENO);
    if (m_savedDescriptor >= 0)
        dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

DriverSilence::~DriverSilence()
{
    if (m_savedDescriptor < 0)
        return;
    dup2(m_savedDescriptor, STDERR_FILENO);
    close(m_savedDescriptor);
}

} // namespace meniscus::app
