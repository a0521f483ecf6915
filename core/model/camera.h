// An orbit camera. Its state is a few knobs, so a preset keeps it and a headless picture uses it.
#pragma once

#include "core/model/knob_table.h"

#include <glm/mat4x4.hpp>

namespace meniscus {

struct Camera
{
    double yaw;   ///< degrees
    double pitch; ///< degrees
    double zoom;
    glm::dvec2 pan; ///< in heights of the view
};

const KnobTable<Camera>& cameraKnobs();

/// Whether these knobs include a camera's.
bool hasCamera(const Values& knobs);

/// The camera's knobs, brought within their limits.
Values cameraValues(const Camera& camera);

struct CameraMatrices
{
    glm::mat4 viewFromWorld;
    glm::mat4 clipFromView; ///< in OpenGL's convention
};

/// Looks at the box from the origin to `extent`, which just fills the view at a zoom of 1.
CameraMatrices lookAtBox(const Camera& camera, const glm::vec3& extent, float aspect);

} // namespace meniscus
