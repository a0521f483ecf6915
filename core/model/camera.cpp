#include "core/model/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace meniscus {
namespace {

constexpr float kFieldOfViewDegrees = 30;
constexpr float kFilledShare = 0.9f;

Value limited(const char* key, double value)
{
    const Knob& knob = findKnob(cameraKnobs().knobs(), key);
    return std::clamp(std::round(value * 1e4) / 1e4, knob.min, knob.max);
}

} // namespace

const KnobTable<Camera>& cameraKnobs()
{
    static const auto table = [] {
        KnobTable<Camera> t;
        t.group("Camera", Knob::Effect::Camera);
        t.add(&Camera::yaw, "camera.yaw", "Yaw", 24)
            .unit("°")
            .limits(-180, 180)
            .help("How far the camera has gone round to the right of the front view.");
        t.add(&Camera::pitch, "camera.pitch", "Pitch", 18)
            .unit("°")
            .limits(-90, 90)
            .help("How far the camera is above the horizontal.");
        t.add(&Camera::zoom, "camera.zoom", "Zoom", 1)
            .limits(0.1, 100)
            .logSlider(0.3, 10)
            .help("At 1 the whole scene just fits the view.");
        t.add(&Camera::pan, "camera.pan", "Pan", {0, 0})
            .limits(-20, 20)
            .help("Moves the scene right and up, in heights of the view at a zoom of 1.");
        return t;
    }();
    return table;
}

bool hasCamera(const Values& knobs)
{
    return knobs.contains(cameraKnobs().knobs().front().key);
}

Values cameraValues(const Camera& camera)
{
    const auto pan = [&](int axis) { return std::get<double>(limited("camera.pan", camera.pan[axis])); };
    return {{"camera.yaw", limited("camera.yaw", std::remainder(camera.yaw, 360))},
            {"camera.pitch", limited("camera.pitch", camera.pitch)},
            {"camera.zoom", limited("camera.zoom", camera.zoom)},
            {"camera.pan", QList<double>{pan(0), pan(1)}}};
}

CameraMatrices lookAtBox(const Camera& camera, const glm::vec3& extent, float aspect)
{
    glm::mat4 turn = glm::rotate(glm::mat4(1), glm::radians(float(camera.pitch)), {1, 0, 0});
    turn = glm::rotate(turn, -glm::radians(float(camera.yaw)), {0, 1, 0});

    const float halfHeight = std::tan(glm::radians(kFieldOfViewDegrees) / 2);
    float fit = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
        const glm::vec3 at = turn * glm::vec4((side - 0.5f) * extent, 1);
        fit = std::max(fit, at.z + std::max(std::abs(at.x) / aspect, std::abs(at.y)) /
                                       (halfHeight * kFilledShare));
    }

    const float distance = fit / float(camera.zoom);
    const glm::vec3 shift(glm::vec2(camera.pan) * 2.0f * halfHeight * fit, -distance);
    return {glm::translate(glm::translate(glm::mat4(1), shift) * turn, -extent / 2.0f),
            glm::perspective(glm::radians(kFieldOfViewDegrees), aspect, distance / 50,
                             distance + 4 * glm::length(extent))};
}

} // namespace meniscus
