// Draws a simulation into any render target, so that the viewport and exported pictures share one path.
#pragma once

#include "core/model/preset.h"

#include <QColor>
#include <QRectF>

#include <glm/mat4x4.hpp>

#include <optional>

namespace meniscus::gpu {

class Frame;
class Target;

/// What a picture depends on, besides the simulation's state and the preset.
struct View
{
    bool dark = true;
    double pixelRatio = 1;
    /// Where to draw between the state before the last step (0) and after it (1).
    double phase = 1;
    /// Another picture follows at once, so this one may trade detail for time.
    bool isFleeting = false;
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

/// It reads the simulation that it was made for, and must not outlive it.
class Renderer
{
public:
    Renderer() = default;
    virtual ~Renderer() = default;
    Q_DISABLE_COPY_MOVE(Renderer)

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

    virtual Legend legend(const Preset& /*preset*/) const { return {}; }
};

} // namespace meniscus::gpu
