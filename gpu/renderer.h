// Draws a simulation into any render target, so that the viewport and exported pictures share one path.
#pragma once

#include "core/model/scene_editor.h"
#include "core/profile/chart.h"

#include <QColor>
#include <QMap>
#include <QRectF>

#include <glm/mat4x4.hpp>

#include <array>
#include <optional>

namespace meniscus::gpu {

class Frame;
class Target;

/// The ends of the colour scales in a picture, by keys that only its kind of renderer knows.
using ScaleEnds = QMap<int, glm::dvec2>;

/// What a picture depends on, besides the simulation's state and the preset.
struct View
{
    bool dark = true;
    double pixelRatio = 1;
    /// Where to draw between the state before the last step (0) and after it (1).
    double phase = 1;
    /// Another picture follows at once, so this one may trade detail for time.
    bool isFleeting = false;
    double seconds = 0; ///< simulated, for the time stamp
    QList<ItemRef> hidden{};
    /// A plain background in place of the theme's. Picture sets it from the preset.
    std::optional<QColor> ground{};
    /// Those of another picture, in place of its own, so that a colour means one value in both.
    ScaleEnds scales{};
};

/// A colour scale that the window and pictures explain in a corner.
struct Legend
{
    QString title; ///< with its unit; empty if there is no legend
    double min = 0;
    double max = 0;
    QList<QColor> colors; ///< evenly spaced from min to max; without any, the title stands alone

    bool operator==(const Legend&) const = default;
};

/// What can be measured and dragged in a picture of a scene in space. It is all in metres.
struct Guides
{
    struct Slice
    {
        QString knob; ///< that gives its place as a share of `side`
        int axis = 0;
        double at = 0;
        double side = 0;

        bool operator==(const Slice&) const = default;
    };

    glm::dvec3 low{}; ///< of the box that is shown
    glm::dvec3 high{};
    std::optional<Slice> slice{};
    std::optional<std::array<glm::dvec3, 2>> ruler{};

    bool operator==(const Guides&) const = default;
};

/// It reads the simulation that it was made for, and must not outlive it.
class Renderer
{
public:
    Renderer() = default;
    virtual ~Renderer() = default;
    Q_DISABLE_COPY_MOVE(Renderer)

    /// Comes before render(), and measures what the picture's scales follow. It may run frames of its own.
    virtual void survey(const Preset& /*preset*/, const View& /*view*/) {}

    /// Records its passes. The caller submits the frame.
    virtual void render(Frame& frame, const Target& target, const Preset& preset, const View& view) = 0;

    /// Where the simulation's picture lies in a target of this size, in its pixels. Pointer input is mapped
    /// through it.
    virtual QRectF pictureRect(QSize target, const Preset& /*preset*/) const { return {QPointF(), target}; }

    /// From metres to OpenGL's clip space, if the picture is one of a scene in space.
    virtual std::optional<glm::dmat4> clipFromScene(QSize /*target*/, const Preset& /*preset*/) const
    {
        return {};
    }

    /// Whether View::phase changes the picture, which makes it worth drawing between steps.
    virtual bool interpolates() const { return false; }

    /// What the last picture shows at a point of it, in its pixels, such as "Pressure 812 Pa"; or nothing. It
    /// may run a frame of its own.
    virtual QString readout(const QPointF& /*pixel*/, const Preset& /*preset*/) { return {}; }

    /// These two are of the last picture.
    virtual QList<Legend> legends() const { return {}; }
    virtual ScaleEnds scaleEnds() const { return {}; }

    virtual std::optional<Guides> guides(const Preset& /*preset*/) const { return {}; }
    /// Of the scene's items that the run carries about.
    virtual std::vector<Sighting> sightings() const { return {}; }

    /// The knobs that leave the colour scales in use automatic. Empty if there are none.
    virtual Values automaticScales(const Preset& /*preset*/) const { return {}; }
    /// The knobs that fix them at the present extremes. This and the next may run frames of their own.
    virtual Values fittedScales(const Preset& /*preset*/) { return {}; }
    /// What there is along the ruler now. Each chart's y has a label of its own.
    virtual std::vector<Chart> profiles(const Preset& /*preset*/) { return {}; }
};

} // namespace meniscus::gpu
