// A bar with the time left, on standard error. It shows only on a terminal, so that logs stay clean.
#pragma once

#include <QElapsedTimer>
#include <QString>

#include <optional>

namespace meniscus::app {

class ProgressBar
{
public:
    ProgressBar() = default;
    ~ProgressBar() { clear(); }
    Q_DISABLE_COPY_MOVE(ProgressBar)

    /// `share` is from 0 to 1. It need not start at 0, as a resumed run doesn't.
    void show(double share, const QString& words);
    void showSteps(qint64 done, qint64 total);

    /// Frees the line for a message. The next show() draws the bar again.
    void clear();

private:
    std::optional<double> secondsLeft(double share);

    std::optional<double> m_firstShare;
    double m_shareAtWarmUp = 0;
    QElapsedTimer m_sinceWarmUp;
    QElapsedTimer m_sinceDrawn; ///< invalid while the line is clear
};

} // namespace meniscus::app
