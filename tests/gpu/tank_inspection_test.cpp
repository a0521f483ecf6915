// The particles and the grid in the tank's picture, against geometry and hydrostatics.
#include "gpu/picture.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr int kShotSide = 200;
constexpr char kBall[] = R"("liquid": [{"shape": "sphere", "center": [0.5, 0.6, 0.5], "radius": 0.3}])";

/// A tank of one cubic metre, seen from the front.
struct Shot
{
    Shot(const QString& knobs, const QString& scene, int steps = 0)
        : preset(tankPreset(R"("tank.size": [1, 1, 1], "camera.yaw": 0, "camera.pitch": 0,
                               "stage.glass": false, "stage.axes": false, )" +
                                knobs,
                            scene)),
          rig(preset)
    {
        rig.step(steps);
        gpu::Picture picture(device(), {kShotSide, kShotSide});
        picture.draw(renderer, preset, {});
        image = picture.image(false);
    }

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
        const gpu::Legend legend = renderer.legend(preset);
        const glm::dvec3 seen = vectorOf(image.pixelColor(pixelOf(place).toPoint()));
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
    QImage image;
};

/// The tank's front fills 90% of a view that is 30° high.
double pixelsInMetre()
{
    const double slope = std::tan(std::numbers::pi / 12);
    return kShotSide / 2.0 / slope / (0.5 + 0.5 / 0.9 / slope);
}

} // namespace

class TankInspectionTest : public QObject
{
    Q_OBJECT

private slots:
    void ballIsDrawnAtItsPlaceAndSize()
    {
        const glm::dvec3 spot =
            Shot(R"("grid.cell_size": 0.04, "render.view": "particles")", kBall).blueSpot();
        COMPARE_RELATIVE(std::sqrt(spot.z / std::numbers::pi), 0.3 * pixelsInMetre(), 0.05);
        COMPARE_WITHIN(spot.x, kShotSide / 2.0, 1);
        COMPARE_WITHIN(spot.y, kShotSide / 2.0 - 0.1 * pixelsInMetre(), 1);
    }

    void largeParticleIsWhole()
    {
        const Shot shot(R"("grid.cell_size": 0.2, "particles.per_cell": 1, "render.view": "particles",
                           "render.particle_size": 3)",
                        R"("liquid": [{"shape": "box", "min": [0.4, 0.4, 0.4], "max": [0.6, 0.6, 0.6]}])");
        COMPARE_RELATIVE(std::sqrt(shot.blueSpot().z / std::numbers::pi), 0.3 * pixelsInMetre(), 0.02);
    }

    void clipPlaneLaysBuriedParticlesBare()
    {
        const QString knobs =
            R"("grid.cell_size": 0.04, "render.view": "particles", "render.particle_size": 1.6,
                                 "render.projection": "orthographic", "clip.axis": "z", "clip.position": 0.3)";
        // 0.2 m behind the middle the cut has a radius of √(0.3² − 0.2²); the drawn spheres reach a bit
        // further.
        const double radius = std::sqrt(Shot(knobs, kBall).blueSpot().z / std::numbers::pi) / pixelsInMetre();
        COMPARE_WITHIN(radius, std::sqrt(0.05), 0.016);
    }

    void orderOfParticlesDoesNotShow()
    {
        // Without jitter, neighbours tie in depth. Only the tiled path sorts.
        const QString knobs = R"("grid.cell_size": 0.1, "particles.jitter": 0, "render.view": "particles",
                                 "render.projection": "orthographic", "render.color_by": "start_x",
                                 "transfer.scatter": "%1")";
        const Shot sorted(knobs.arg("tiled"), kBall);
        QCOMPARE(sorted.image, Shot(knobs.arg("simple"), kBall).image);
        const auto greenAt = [&](double x) {
            return sorted.image.pixelColor(sorted.pixelOf({x, 0.625, 0.5}).toPoint()).green();
        };
        QVERIFY(greenAt(0.325) < greenAt(0.525) && greenAt(0.525) < greenAt(0.675));
    }

    void pressureSliceOfStillWaterIsLinearAndMatchesItsBar()
    {
        Shot shot(R"("grid.cell_size": 0.1, "particles.jitter": 0, "render.view": "grid")", pool({1, 0.8, 1}),
                  2);
        for (int row = 0; row < 8; ++row) {
            const glm::dvec3 place(0.35, 0.05 + 0.1 * row, 0.5);
            const double hydrostatic = 1000 * 9.81 * (0.8 - place.y);
            COMPARE_WITHIN(shot.readOffBar(place), hydrostatic, 80);
            const QString readout = shot.renderer.readout(shot.pixelOf(place), shot.preset);
            COMPARE_WITHIN(readout.section(' ', 1, 1).toDouble(), hydrostatic, 80);
            QCOMPARE(readout.section(' ', 2), QString("Pa in cell 3, %1, 5").arg(row));
        }
        QCOMPARE(shot.renderer.readout(shot.pixelOf({0.35, 0.95, 0.5}), shot.preset), "Air in cell 3, 9, 5");
        QCOMPARE(shot.renderer.readout({1, 1}, shot.preset), "");
    }

    void voxelsAreTheLiquidCellsThatAreNotCutAway()
    {
        const Shot shot(R"("grid.cell_size": 0.1, "render.view": "grid", "slice.quantity": "cell_type",
                           "slice.voxels": "all", "render.projection": "orthographic", "clip.axis": "x")",
                        pool({0.8, 0.6, 1}));
        COMPARE_RELATIVE(shot.blueSpot().z, 0.5 * 0.6 * pixelsInMetre() * pixelsInMetre(), 0.03);
    }
};

MENISCUS_GPU_TEST(TankInspectionTest)
#include "tank_inspection_test.moc"
