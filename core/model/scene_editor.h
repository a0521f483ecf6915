// What a kind of simulation tells the window, so that its scene can be built there item by item.
#pragma once

#include "core/model/knob_table.h"
#include "core/model/simulation_type.h"

#include <optional>

namespace meniscus {

/// An item of a scene, or with an empty list, none.
struct ItemRef
{
    QString list;
    qsizetype index = 0;

    bool isIn(const Scene& scene) const { return index >= 0 && index < scene.value(list).size(); }
    Values in(const Scene& scene) const { return scene.value(list).value(index); }
    bool operator==(const ItemRef&) const = default;
};

/// How the items of a list are shown.
struct ListLook
{
    enum class Style {
        Start,  ///< only there at the start, so it is neither drawn nor grabbed until it is selected
        Region, ///< always outlined
        Solid,  ///< the renderer draws it
        Marker, ///< a point with its name
    };

    QString label;     ///< "Obstacles"
    QString itemLabel; ///< "Obstacle"
    Style style = Style::Region;
    Rgb color;
};

/// A point of an item by which it is resized.
struct Grip
{
    glm::dvec3 point{};
    glm::dvec3 outwards{}; ///< of length 1
};

/// An item's place, in metres.
struct Outline
{
    glm::dvec3 anchor{};
    std::vector<std::vector<glm::dvec3>> lines{};
    bool moves = false; ///< with time
    bool turns = false; ///< whether turning it about its anchor makes a difference
    std::vector<Grip> grips{};
    glm::dvec3 size{}; ///< along its own axes
};

/// About one of the room's axes.
struct Turn
{
    glm::dvec3 pivot{};
    int axis = 0;
    double degrees = 0;
};

/// Makes an item from a few measures, which its own fields would take some working out to give.
struct Recipe
{
    struct Result
    {
        Scene scene;
        ItemRef item;
        QString summary; ///< what follows from the measures, in a sentence or two
    };

    QString key;
    QString label;
    QString verb; ///< for the button that carries it out
    QString help;
    QString list;
    std::vector<Knob> measures;
    /// Takes checked values. Throws if they don't go together.
    std::function<Result(const Values&)> make;
};

class SceneEditor
{
public:
    virtual ~SceneEditor() = default;

    virtual ListLook look(const QString& list) const = 0;
    /// The items stand in the box from the origin to this point, in metres.
    virtual glm::dvec3 roomSize(const Preset& preset) const = 0;
    /// The fields of the item's kind, with ranges and choices that suit this preset.
    virtual std::vector<Knob> fields(const Preset& preset, const ItemRef& ref) const = 0;

    /// An item that fits the scene, under a free name. A file that it needs is left empty.
    virtual Values newItem(const Preset& preset, const QString& list, const QString& kind) const = 0;
    /// How far copies of these items should be moved, to stand beside them.
    virtual glm::dvec3 roomForCopies(const Preset& preset, const QList<ItemRef>& refs) const = 0;
    /// The item again, under a free name.
    virtual Values copyOf(const Preset& preset, const ItemRef& ref) const = 0;
    virtual Values moved(const Preset& preset, const Values& item, const glm::dvec3& metres) const = 0;
    virtual Values turned(const Preset& preset, const Values& item, const Turn& turn) const = 0;
    /// With one of its outline's grips pulled outwards by so much.
    virtual Values resized(const Preset& preset, const Values& item, size_t grip, double metres) const = 0;
    /// With defaults that suit this preset.
    virtual std::vector<Recipe> recipes(const Preset& preset) const = 0;

    /// At this simulated time. Nothing for an item that has no place, or makes no sense.
    virtual std::optional<Outline> outline(const Preset& preset, const ItemRef& ref,
                                           double seconds) const = 0;

    /// Items that refer to the replaced one follow it. Throws if they can't.
    virtual Scene replaced(Scene scene, const ItemRef& ref, const Values& item) const = 0;
    /// Items that mean nothing without the removed ones go too.
    virtual Scene removed(Scene scene, const QList<ItemRef>& refs) const = 0;
};

} // namespace meniscus
