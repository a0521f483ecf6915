// A small picture of a tank, and what a reader can take from it.
#pragma once

#include "gpu/picture.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <numbers>

namespace meniscus::test {

constexpr int kShotSide = 200;

/// A tank of one cubic metre, seen from the front.
struct TankShot
{
    TankShot(const QString& knobs, const QString& scene, int steps = 0)
        : preset(tankPreset(R"("tank.size": [1, 1, 1], "camera.yaw": 0, "camera.pitch": 0,
                               "stage.glass": false, "stage.axes": false, )" +
                                knobs,
                            scene)),
          rig(preset)
    {
        rig.step(steps);
        draw();
    }

    /// Again, with other display knobs.
    const QImage& draw(const QStringList& assignments = {}, const gpu::View& view = {})
    {
        for (const QString& assignment : assignments)
            applyAssignment(preset, assignment);
        return image = picture.take(renderer, preset, view, false);
    }

    QColor at(const glm::dvec3& place) const { return image.pixelColor(pixelOf(place).toPoint()); }

    QPointF pixelOf(const glm::dvec3& place) const
    {
        const glm::dvec4 clip =
            renderer.clipFromScene(image.size(), preset).value_or(glm::dmat4(1)) * glm::dvec4(place, 1);
        return QPointF(1 + clip.x / clip.w, 1 - clip.y / clip.w) * kShotSide / 2;
    }

    /// The value that a reader takes from the colour bar, as it is painted, for the colour at a place.
    double readOffBar(const glm::dvec3& place) const
    {
        const auto vectorOf = [](const QColor& c) { return glm::dvec3(c.red(), c.green(), c.blue()); };
        const gpu::Legend legend = renderer.legends().first();
        const glm::dvec3 seen = vectorOf(at(place));
        std::map<double, double> byMismatch;
        for (int i = 0; i < 1000; ++i) {
            const double at = i / 1000.0 * double(legend.colors.size() - 1);
            const glm::dvec3 bar = glm::mix(vectorOf(legend.colors[int(at)]),
                                            vectorOf(legend.colors[int(at) + 1]), at - int(at));
            byMismatch[glm::distance(bar, seen)] = std::lerp(legend.min, legend.max, i / 1000.0);
        }
        return byMismatch.begin()->second;
    }

    /// The mean of the blue pixels' centres, and their number.
    glm::dvec3 blueSpot() const
    {
        glm::dvec3 sum(0);
        for (int y = 0; y < kShotSide; ++y)
            for (int x = 0; x < kShotSide; ++x)
                if (qBlue(image.pixel(x, y)) > 2 * qRed(image.pixel(x, y)))
                    sum += glm::dvec3(x + 0.5, y + 0.5, 1);
        return {sum.x / sum.z, sum.y / sum.z, sum.z};
    }

    Preset preset;
    TankRig rig;
    tank::TankRenderer renderer{device(), rig.simulation};
    gpu::Picture picture{device(), {kShotSide, kShotSide}};
    QImage image;
};

/// The tank's front fills 90% of a view that is 30° high.
inline double pixelsInMetre()
{
    const double slope = std::tan(std::numbers::pi / 12);
    return kShotSide / 2.0 / slope / (0.5 + 0.5 / 0.9 / slope);
}

} // namespace meniscus::test
