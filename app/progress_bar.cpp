#include "app/progress_bar.h"

#include "core/text.h"

#include <algorithm>
#include <cstdio>

#include <sys/ioctl.h>
#include <unistd.h>

namespace meniscus::app {
namespace {

constexpr qint64 kRedrawMs = 100;
constexpr qsizetype kBarWidth = 30;

/// Zero if standard error is no terminal that can redraw a line.
int terminalColumns()
{
    winsize size{};
    if (isatty(STDERR_FILENO) && qgetenv("TERM") != "dumb")
        return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    return 0;
}

void replaceLine(const QString& text)
{
    std::fputs(qUtf8Printable('\r' + text + "\x1b[K"), stderr);
}

} // namespace

/// The first advance also compiles the kernels, so the pace is taken from its end.
std::optional<double> ProgressBar::secondsLeft(double share)
{
    if (!m_firstShare)
        m_firstShare = share;
    if (!m_sinceWarmUp.isValid() && share > *m_firstShare) {
        m_shareAtWarmUp = share;
        m_sinceWarmUp.start();
    }
    if (!m_sinceWarmUp.isValid() || share <= m_shareAtWarmUp)
        return {};
    return double(m_sinceWarmUp.elapsed()) / 1000 * (1 - share) / (share - m_shareAtWarmUp);
}

void ProgressBar::showSteps(qint64 done, qint64 total)
{
    if (total > 0)
        show(double(done) / double(total),
             QString("step %1 of %2").arg(groupedNumber(double(done)), groupedNumber(double(total))));
}

void ProgressBar::show(double share, const QString& words)
{
    const std::optional<double> left = secondsLeft(share);
    if (m_sinceDrawn.isValid() && !m_sinceDrawn.hasExpired(kRedrawMs))
        return;
    const int columns = terminalColumns();
    if (columns == 0)
        return;
    const QString text = QString("%1%  ").arg(int(100 * share), 3) + words +
                         (left ? "  " + duration(*left) + " left" : QString());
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
