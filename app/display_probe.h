// Finds out whether a window can be opened. Qt ends a process that tries and fails, so a child tries first.
#pragma once

#include "app/arguments.h"

#include <QProcess>

namespace meniscus::app {

/// Make it before the application object, and keep it until that exists: the child stays connected so long,
/// because an X server that loses its last client resets, and refuses connections meanwhile.
class DisplayProbe
{
public:
    /// The hidden command that the child runs.
    static constexpr auto kCommand = "probe-display";

    /// `program` starts another copy of this one.
    explicit DisplayProbe(const QString& program);
    ~DisplayProbe();
    Q_DISABLE_COPY_MOVE(DisplayProbe)

    /// Why no window can be opened; empty if one can.
    const QString& obstacle() const { return m_obstacle; }

private:
    QProcess m_child;
    QString m_obstacle;
};

ExitCode displayProbeCommand(const Arguments& arguments);

} // namespace meniscus::app
