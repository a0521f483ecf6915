// A bar with the time left, on standard error. It shows only on a terminal, so that logs stay clean.
#pragma once

#include <QElapsedTimer>
#include <QString>

namespace meniscus::app {

class ProgressBar
{
public:
    explicit ProgressBar(qint64 totalSteps);
    ~ProgressBar() { clear(); }
    Q_DISABLE_COPY_MOVE(ProgressBar)

    void show(qint64 doneSteps);
    /// For work that is not counted in steps. `share` is from 0 to 1.
    void draw(double share, const QString& words);

    /// Frees the line for a message. The next show() draws the bar again.
    void clear();

private:
    qint64 m_totalSteps;
    QElapsedTimer m_sinceFirstStep;
    QElapsedTimer m_sinceDrawn; ///< invalid while the line is clear
};

} // namespace meniscus::app
