// The preset that a command line asks for, with its --set applied and checked.
#pragma once

#include "app/arguments.h"

namespace meniscus::gpu {
class DeviceFactory;
}

namespace meniscus::app {

/// As loadPreset(), with a warning if a built-in name hides a file.
Preset loadNamedPreset(const QString& nameOrPath);

class ChosenPreset
{
public:
    /// The one that PRESET names, or else the default. This needs no device, so bad input costs no wait.
    explicit ChosenPreset(const Arguments& arguments);
    /// `source` says in errors where the preset came from.
    ChosenPreset(Preset preset, QString source, const QStringList& assignments);

    const Preset& preset() const { return m_preset; }

    /// Throws if it doesn't fit the factory's device.
    void checkOn(const gpu::DeviceFactory& factory) const;

private:
    Preset m_preset;
    QString m_source;
};

} // namespace meniscus::app
