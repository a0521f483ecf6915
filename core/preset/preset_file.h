// Presets as JSON files, built in or the user's own.
#pragma once

#include "core/model/simulation_type.h"

namespace meniscus {

/// The newest format that this build reads, and the one that it writes.
constexpr int kPresetFormat = 1;
constexpr qint64 kMaxPresetBytes = 32'000'000;

/// In place of a path, it stands for standard input. Paths in that preset are taken from the working folder.
constexpr auto kPipedPreset = "-";

/// Checks every key and value. Paths in it are taken from `folder`, and become absolute.
Preset parsePreset(const QByteArray& json, const SimulationTypes& types, const QString& folder);

/// Gives every knob. Paths become relative to `folder`, unless that is empty.
QByteArray formatPreset(const Preset& preset, const QString& folder);

/// Opens a built-in preset by its name, or else a JSON file or a PNG that carries one. Errors name the file.
Preset loadPreset(const QString& nameOrPath, const SimulationTypes& types);

void savePreset(const Preset& preset, const QString& path);

/// Where edits to what loadPreset() opened belong. Empty for a built-in preset and for a picture.
QString fileToSaveTo(const QString& nameOrPath);

/// "dam-break" for "Dam break".
QString fileStemFor(const QString& name);

QStringList builtInPresetNames();

} // namespace meniscus
