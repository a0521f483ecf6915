// The keys by which --set and --vary reach into a preset: its knobs, and scene.LIST.NAME.FIELD.
#pragma once

#include "core/model/preset.h"

namespace meniscus {

/// Every knob, and then each field of each scene item as a knob with its whole key, a label such as
/// "hull: Offset" and the group "Scene". An item that has no name of its own goes by its number, from 0.
std::vector<Knob> presetKeys(const Preset& preset);

/// One of presetKeys(), or one number of a vector among them: KEY.y, KEY.1 or KEY[1], whose knob has the
/// first of those keys. Throws, with a suggestion, if there is none.
Knob findKey(const Preset& preset, const QString& key);

Value valueAt(const Preset& preset, const QString& key);
void setValueAt(Preset& preset, const QString& key, const Value& value);

/// The two sides of KEY=VALUE, where the name of an item may itself hold an equals sign.
std::pair<QString, QString> splitAssignment(const Preset& preset, const QString& assignment);

/// Reads and checks a value from the command line. The path of a file is taken from the working folder.
Value parseTyped(const Knob& knob, const QString& text);

} // namespace meniscus
