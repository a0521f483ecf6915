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
        Cord,   ///< the renderer draws it, and it is picked along its path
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

using Polylines = std::vector<std::vector<glm::dvec3>>;

/// An item's place, in metres.
struct Outline
{
    glm::dvec3 anchor{};
    Polylines lines{};
    bool moves = false; ///< with time
    bool turns = false; ///< whether turning it about its anchor makes a difference
    std::vector<Grip> grips{};
    glm::dvec3 size{};              ///< along its own axes
    std::vector<glm::dvec3> ends{}; ///< that can each be dragged. With grips, they are shown along with those
    bool areFaces = false; ///< each line is a loop round a face, so it is picked by those and not by its hull
};

/// Where the run has carried an item, whose fields and outline only say where it starts.
struct Sighting
{
    ItemRef item;
    Polylines lines;

    bool operator==(const Sighting&) const = default;
};

/// What the user has asked to add.
struct ItemWish
{
    QString list;
    QString kind;
    Values given{}; ///< fields that are settled, such as a mesh's file. A name is taken if it is free
    QList<ItemRef> selected{}; ///< which the item may refer to
};

/// What follows from an item's fields, in a sentence or two.
struct ItemSummary
{
    QString text;
    bool isWarning = false;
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

    /// It may take long, and any thread may ask for it. Most items have none.
    virtual ItemSummary summary(const Preset& preset, const ItemRef& ref) const = 0;
    /// What an optional field comes to while it is left out. Throws if it can have no value.
    virtual Value automaticValue(const Preset& preset, const ItemRef& ref, const QString& key) const = 0;

    /// An item that fits the scene, under a free name. Throws if the scene lacks something that it needs.
    virtual Values newItem(const Preset& preset, const ItemWish& wish) const = 0;
    /// With this field set, and any others that must give way to it.
    virtual Values withField(const Preset& preset, const ItemRef& ref, const QString& key,
                             const Value& value) const = 0;
    virtual Values moved(const Preset& preset, const Values& item, const glm::dvec3& metres) const = 0;
    virtual Values turned(const Preset& preset, const Values& item, const Turn& turn) const = 0;
    /// With one of its outline's grips pulled outwards by so much.
    virtual Values resized(const Preset& preset, const Values& item, size_t grip, double metres) const = 0;
    virtual Values withEndMoved(const Preset& preset, const Values& item, size_t end,
                                const glm::dvec3& metres) const = 0;
    /// With defaults that suit this preset.
    virtual std::vector<Recipe> recipes(const Preset& preset) const = 0;

    /// At this simulated time. Nothing for an item that has no place, or makes no sense.
    virtual std::optional<Outline> outline(const Preset& preset, const ItemRef& ref,
                                           double seconds) const = 0;

    /// Items that refer to the replaced one follow it. Throws if they can't.
    virtual Scene replaced(const Preset& preset, const ItemRef& ref, const Values& item) const = 0;
    /// Items that mean nothing without the removed ones go too.
    virtual Scene removed(const Scene& scene, const QList<ItemRef>& refs) const = 0;
    /// With copies of these items beside them, under free names and at the ends of their lists.
    virtual Scene duplicated(const Preset& preset, const QList<ItemRef>& refs) const = 0;
    /// The list whose items those of this one can be turned into. Empty if there is none.
    virtual QString otherList(const QString& list) const = 0;
    /// With these items, which are all of one list, at the end of that other one.
    virtual Scene converted(const Preset& preset, const QList<ItemRef>& refs) const = 0;
};

} // namespace meniscus
