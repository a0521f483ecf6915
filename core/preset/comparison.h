// How two presets differ: as rows of a table, and as a command that turns one into the other.
#pragma once

#include "core/model/simulation_type.h"

namespace meniscus {

struct Difference
{
    QString key; ///< of a knob, or a place in the scene such as "scene.liquid[0].max"
    QString label;
    QString first; ///< with its unit; empty if that preset has no such thing
    QString second;
};

/// Knobs in their declared order, then the scene. Presets of two simulations differ in that alone.
QList<Difference> differences(const Preset& first, const Preset& second);

/// A `meniscus run` command for a POSIX shell that runs exactly these settings. It starts from the first of
/// `bases`, each a built-in name or a file, that has the same scene. Failing that, it holds the whole preset.
QString runCommandFor(const Preset& preset, const QStringList& bases, const SimulationTypes& types);

} // namespace meniscus
