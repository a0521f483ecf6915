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

/// An item's place, in metres.
struct Outline
{
    glm::dvec3 anchor{};
    std::vector<std::vector<glm::dvec3>> lines{};
    bool moves = false; ///< with time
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
    /// The item again, beside itself and under a free name.
    virtual Values copyOf(const Preset& preset, const ItemRef& ref) const = 0;
    virtual Values moved(const Preset& preset, const Values& item, const glm::dvec3& metres) const = 0;

    /// At this simulated time. Nothing for an item that has no place, or makes no sense.
    virtual std::optional<Outline> outline(const Preset& preset, const ItemRef& ref,
                                           double seconds) const = 0;

    /// Items that refer to the replaced one follow it. Throws if they can't.
    virtual Scene replaced(Scene scene, const ItemRef& ref, const Values& item) const = 0;
    /// Items that mean nothing without the removed one go too.
    virtual Scene removed(Scene scene, const ItemRef& ref) const = 0;
};

} // namespace meniscus
