#include "gpu/tank/draw/lens.h"

#include "core/model/camera.h"
#include "core/tank/stage_look.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace meniscus::tank {

Lens::Lens(const Setup& setup, const Preset& preset, QSize size)
{
    const CameraMatrices camera = lookAtBox(cameraKnobs().read(preset.knobs), setup.sizeInCells,
                                            float(size.width()) / float(size.height()));
    viewFromCell = camera.viewFromWorld;
    clipFromView = camera.clipFromView;
    if (stageKnobs().read(preset.knobs).projection == StageLook::Projection::Orthographic) {
        // The middle of the tank keeps its size, and the eye stands clear of the tank at any zoom.
        const double distance = -(viewFromCell * glm::dvec4(setup.sizeInCells / 2.0, 1)).z;
        const glm::dvec2 half = distance / glm::dvec2(clipFromView[0][0], clipFromView[1][1]);
        const double across = glm::length(setup.sizeInCells);
        viewFromCell[3].z += distance - 2 * across;
        clipFromView = glm::ortho(-half.x, half.x, -half.y, half.y, 0.0, 4 * across);
    }
}

glm::dmat4 Lens::pixelFromCell(QSize size) const
{
    return glm::translate(glm::scale(glm::dmat4(1), {size.width() / 2.0, -size.height() / 2.0, 1}),
                          {1, -1, 0}) *
           clipFromCell();
}

void Lens::aimRays(StageParams& params, QSize size) const
{
    params.pixelFromCell = pixelFromCell(size);
    const glm::dmat4 cellFromView = glm::inverse(viewFromCell);
    const glm::dvec2 half = 1.0 / glm::dvec2(clipFromView[0][0], clipFromView[1][1]);
    const bool isParallel = clipFromView[3][3] == 1;
    params.rayStart[0] = cellFromView[3];
    params.rayDirection[0] = -cellFromView[2];
    vec4* fanned = isParallel ? params.rayStart : params.rayDirection;
    fanned[0] += vec4(cellFromView * glm::dvec4(-half.x, half.y, 0, 0));
    fanned[1] = cellFromView[0] * (2 * half.x / size.width());
    fanned[2] = cellFromView[1] * (-2 * half.y / size.height());
}

} // namespace meniscus::tank
