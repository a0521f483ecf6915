// The particles and the grid in the tank's picture, against geometry and hydrostatics.
#include "tests/gpu/tank_shot.h"
#include "tests/support/checks.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr char kBall[] = R"("liquid": [{"shape": "sphere", "center": [0.5, 0.6, 0.5], "radius": 0.3}])";

} // namespace

class TankInspectionTest : public QObject
{
    Q_OBJECT

private slots:
    void ballIsDrawnAtItsPlaceAndSize()
    {
        const glm::dvec3 spot =
            TankShot(R"("grid.cell_size": 0.04, "render.view": "particles")", kBall).blueSpot();
        COMPARE_RELATIVE(std::sqrt(spot.z / std::numbers::pi), 0.3 * pixelsInMetre(), 0.05);
        COMPARE_WITHIN(spot.x, kShotSide / 2.0, 1);
        COMPARE_WITHIN(spot.y, kShotSide / 2.0 - 0.1 * pixelsInMetre(), 1);
    }

    void largeParticleIsWhole()
    {
        const TankShot shot(
            R"("grid.cell_size": 0.2, "particles.per_cell": 1, "render.view": "particles",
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
        const double radius =
            std::sqrt(TankShot(knobs, kBall).blueSpot().z / std::numbers::pi) / pixelsInMetre();
        COMPARE_WITHIN(radius, std::sqrt(0.05), 0.016);
    }

    void orderOfParticlesDoesNotShow()
    {
        // Without jitter, neighbours tie in depth. Only the tiled path sorts.
        const QString knobs = R"("grid.cell_size": 0.1, "particles.jitter": 0, "render.view": "particles",
                                 "render.projection": "orthographic", "render.color_by": "start_x",
                                 "transfer.scatter": "%1")";
        const TankShot sorted(knobs.arg("tiled"), kBall);
        QCOMPARE(sorted.image, TankShot(knobs.arg("simple"), kBall).image);
        const auto greenAt = [&](double x) {
            return sorted.image.pixelColor(sorted.pixelOf({x, 0.625, 0.5}).toPoint()).green();
        };
        QVERIFY(greenAt(0.325) < greenAt(0.525) && greenAt(0.525) < greenAt(0.675));
    }

    void pressureSliceOfStillWaterIsLinearAndMatchesItsBar()
    {
        TankShot shot(R"("grid.cell_size": 0.1, "particles.jitter": 0, "render.view": "grid")",
                      pool({1, 0.8, 1}), 2);
        for (int row = 0; row < 8; ++row) {
            const glm::dvec3 place(0.35, 0.05 + 0.1 * row, 0.5);
            const double hydrostatic = 1000 * 9.81 * (0.8 - place.y);
            COMPARE_WITHIN(shot.readOffBar(place), hydrostatic, 80);
            const QString readout = shot.renderer.readout(shot.pixelOf(place), shot.preset);
            COMPARE_WITHIN(readout.section(' ', 1, 1).toDouble(), hydrostatic, 80);
            QCOMPARE(readout.section(' ', 2),
                     QString("Pa at x 0.35, y 0.%1%2, z 0.55 m (cell 3, %1, 5)").arg(row).arg(5));
        }
        QCOMPARE(shot.renderer.readout(shot.pixelOf({0.35, 0.95, 0.5}), shot.preset),
                 "Air at x 0.35, y 0.95, z 0.55 m (cell 3, 9, 5)");
        QCOMPARE(shot.renderer.readout({1, 1}, shot.preset), "");
    }

    void voxelsAreTheLiquidCellsThatAreNotCutAway()
    {
        const TankShot shot(R"("grid.cell_size": 0.1, "render.view": "grid", "slice.quantity": "cell_type",
                           "slice.voxels": "all", "render.projection": "orthographic", "clip.axis": "x")",
                            pool({0.8, 0.6, 1}));
        COMPARE_RELATIVE(shot.blueSpot().z, 0.5 * 0.6 * pixelsInMetre() * pixelsInMetre(), 0.03);
    }
};

MENISCUS_GPU_TEST(TankInspectionTest)
#include "tank_inspection_test.moc"
