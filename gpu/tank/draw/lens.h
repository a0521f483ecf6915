// The camera, for a tank that is measured in cells.
#pragma once

#include "core/tank/tank_setup.h"
#include "shaders/tank/draw/stage.h"

#include <QSize>

namespace meniscus::tank {

struct Lens
{
    Lens(const Setup& setup, const Preset& preset, QSize size);

    /// To OpenGL's clip space.
    glm::dmat4 clipFromCell() const { return clipFromView * viewFromCell; }
    glm::dmat4 pixelFromCell(QSize size) const;
    void aimRays(StageParams& params, QSize size) const;

    glm::dmat4 viewFromCell;
    glm::dmat4 clipFromView;
};

} // namespace meniscus::tank
