// The tank's solids in its picture.
#include "core/preset/preset_file.h"
#include "gpu/picture.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "tests/support/test_device.h"

using namespace meniscus;

class TankPictureTest : public QObject
{
    Q_OBJECT

private slots:
    void solidsHideEachOtherAndLieWhereTheProjectionSays()
    {
        const Preset preset = parsePreset(R"({"simulation": "tank",
            "knobs": {"tank.size": [1, 1, 1], "grid.cell_size": 0.1, "camera.yaw": 0, "camera.pitch": 0},
            "scene": {"obstacles": [{"shape": "box", "min": [0.2, 0.3, 0.8], "max": [0.5, 0.7, 0.9]}],
                      "inflows": [{"shape": "sphere", "center": [0.5, 0.5, 0.3], "radius": 0.2,
                                   "velocity": [0, -1, 0]}]}})",
                                          {&tank::tankType()}, {});
        const tank::TankSimulation simulation(test::device(), preset);
        tank::TankRenderer renderer(test::device(), simulation);
        gpu::Picture picture(test::device(), {300, 300});
        picture.draw(renderer, preset, {});
        const QImage image = picture.image(false);
        const glm::dmat4 clipFromScene = renderer.clipFromScene(image.size(), preset).value_or(glm::dmat4(1));
        const auto colorAt = [&](double x, double y, double z) {
            const glm::dvec4 clip = clipFromScene * glm::dvec4(x, y, z, 1);
            return image.pixelColor(int(150 * (1 + clip.x / clip.w)), int(150 * (1 - clip.y / clip.w)));
        };
        const QColor ground = image.pixelColor(0, 0);
        const QColor face = colorAt(0.22, 0.68, 0.9);
        QVERIFY(face.red() > face.green() && face != ground);
        QCOMPARE(colorAt(0.18, 0.6, 0.9), ground);
        QCOMPARE(colorAt(0.22, 0.72, 0.9), ground);
        QCOMPARE(colorAt(0.45, 0.5, 0.9), face); // the inflow lies behind it
        const QColor nozzle = colorAt(0.68, 0.5, 0.3);
        QVERIFY(nozzle.green() > 2 * nozzle.red());
        QCOMPARE(colorAt(0.67, 0.67, 0.3), ground); // within the box round the sphere
    }
};

MENISCUS_GPU_TEST(TankPictureTest)
#include "tank_picture_test.moc"
