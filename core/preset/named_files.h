// The files that a preset names, such as images and meshes.
#pragma once

#include "core/model/simulation_type.h"

namespace meniscus {

/// Calls `visit` with each path that a knob or a scene item holds, which it may change.
void visitFiles(Preset& preset, const std::function<void(QString&)>& visit);

/// Each path once.
QStringList namedFiles(Preset preset);

/// Throws if one of them is no file that can be read.
void requireNamedFiles(const Preset& preset);

/// Saves the preset with a copy of each file that it names, in the folder NAME-files beside it.
void savePresetWithFiles(Preset preset, const QString& path);

} // namespace meniscus
