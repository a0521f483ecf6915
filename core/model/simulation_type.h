// What a kind of simulation declares about itself. The window, presets and commands work from this alone.
#pragma once

#include "core/model/preset.h"

#include <optional>

namespace meniscus {

class SceneEditor;

/// One sort of scene item, such as a box or a height probe.
struct ItemKind
{
    QString name;
    std::vector<Knob> fields;
};

/// A list in a scene.
struct ItemList
{
    QString key;
    QString kindField; ///< the field that says which kind an item is; empty if there is only one
    std::vector<ItemKind> kinds;
    qsizetype maxItems = 0;
};

/// A resolution that is set in one click.
struct QualityLevel
{
    QString name;
    /// The knobs that bring a preset to this level.
    std::function<Values(const Preset&)> knobs;
};

/// A list to choose from at the head of a group of knobs. Each entry sets several of them.
struct KnobMenu
{
    struct Entry
    {
        QString name;
        Values knobs;
    };

    QString group;
    std::vector<Entry> entries;
    /// Keys that the entries set, but are not known by.
    QStringList incidental;
};

/// Something to do to a scene by pressing or dragging in it.
struct PointerTool
{
    QString key;
    QString label;
    QString help;
};

/// Waves of one height and one period, against which responses are measured.
struct RegularWave
{
    double period = 0;    ///< s
    double amplitude = 0; ///< m, half of the height from crest to trough
};

struct SimulationType
{
    QString key; ///< as in presets and on the command line
    QString label;
    QString defaultPreset;
    std::vector<Knob> knobs;
    std::vector<ItemList> scene;
    /// Throws if values that are each allowed don't go together.
    std::function<void(const Preset&)> check;
    /// How long a step of this preset is, in simulated time.
    std::function<double(const Preset&)> stepSeconds{};
    /// The knobs that built-in presets take in the window if the desktop asks for less motion.
    Values reducedMotion{};
    std::vector<QualityLevel> qualityLevels{}; ///< from the coarsest
    /// The knobs that a built-in preset takes in the window on a real GPU. May be null.
    std::function<Values(const Preset&)> onHardware{};
    std::vector<PointerTool> tools{};
    const SceneEditor* sceneEditor = nullptr; ///< null if the scene has no items to edit one by one
    /// The waves that a preset sends, if they are regular. May be null.
    std::function<std::optional<RegularWave>(const Preset&)> regularWave{};
    /// What follows from a group's knobs, which the inspector shows under them. It is asked after each edit,
    /// so it must be quick. It may be null, and an empty text or an Error shows nothing.
    std::function<QString(const Preset&, const QString& group)> groupSummary{};
    /// What an optional knob comes to while it is left out. The inspector shows that, and starts from it when
    /// the user sets the knob. It may be null, and may return leftOut() or throw an Error if it can't tell.
    std::function<Value(const Preset&, const QString& key)> automaticValue{};
    std::vector<KnobMenu> menus{};
};

using SimulationTypes = std::vector<const SimulationType*>;

/// Throws, with a suggestion, if there is no such simulation.
const SimulationType& findType(const SimulationTypes& types, const QString& key);

} // namespace meniscus
