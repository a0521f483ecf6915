#include "app/progress_bar.h"

#include "core/text.h"

#include <algorithm>
#include <cstdio>

#ifdef Q_OS_UNIX
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace meniscus::app {
namespace {

constexpr qint64 kRedrawMs = 100;
constexpr qsizetype kBarWidth = 30;

/// Zero if standard error is no terminal that can redraw a line.
int terminalColumns()
{
#ifdef Q_OS_UNIX
    winsize size{};
    if (isatty(STDERR_FILENO) && qgetenv("TERM") != "dumb")
        return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
#endif
    return 0;
}

void replaceLine(const QString& text)
{
    std::fputs(qUtf8Printable('\r' + text + "\x1b[K"), stderr);
}

} // namespace

ProgressBar::ProgressBar(qint64 totalSteps) : m_totalSteps(totalSteps) {}

void ProgressBar::show(qint64 doneSteps)
{
    // The first step also compiles the kernels, so it says little about the others.
    if (doneSteps == 1)
        m_sinceFirstStep.start();
    if (m_sinceDrawn.isValid() && !m_sinceDrawn.hasExpired(kRedrawMs))
        return;
    if (terminalColumns() == 0 || m_totalSteps == 0)
        return;

    QString text =
        QString("step %1 of %2").arg(groupedNumber(double(doneSteps)), groupedNumber(double(m_totalSteps)));
    if (doneSteps > 1) {
        const double stepSeconds = double(m_sinceFirstStep.nsecsElapsed()) / 1e9 / double(doneSteps - 1);
        text += "  " + duration(stepSeconds * double(m_totalSteps - doneSteps)) + " left";
    }
    draw(double(doneSteps) / double(m_totalSteps), text);
}

void ProgressBar::draw(double share, const QString& words)
{
    const int columns = terminalColumns();
    if (columns == 0)
        return;
    const QString text = QString("%1%  ").arg(int(100 * share), 3) + words;
    // A line that wraps can't be redrawn.
    const qsizetype width = std::clamp<qsizetype>(columns - text.size() - 4, 0, kBarWidth);
    const QString bar = QString(qsizetype(share * double(width)), '#').leftJustified(width, '.');
    replaceLine(QString('[' + bar + "] " + text).left(columns - 1));
    m_sinceDrawn.start();
}

void ProgressBar::clear()
{
    if (m_sinceDrawn.isValid())
        replaceLine({});
    m_sinceDrawn.invalidate();
}

} // namespace meniscus::app
