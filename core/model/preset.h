// Everything that defines a run: which simulation, its knobs and its scene.
#pragma once

#include "core/model/knob.h"

namespace meniscus {

struct SimulationType;

/// Lists of items by their name in a preset, such as "liquid" and "probes". An empty list is left out.
using Scene = QMap<QString, QList<Values>>;

struct Preset
{
    const SimulationType* type = nullptr;
    QString name;
    QString description;
    Values knobs; ///< every knob of the type, checked
    Scene scene;

    bool operator==(const Preset&) const = default;
};

/// Default knobs and an empty scene.
Preset defaultPreset(const SimulationType& type);

/// Applies one KEY=VALUE of the command line. The path of a file is taken from the working folder.
void applyAssignment(Preset& preset, const QString& assignment);

/// The knobs whose values differ between two presets of one simulation.
std::vector<const Knob*> differingKnobs(const Preset& a, const Preset& b);

} // namespace meniscus
