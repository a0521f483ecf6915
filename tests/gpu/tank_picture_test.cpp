// The tank's surface and stage, against geometry and optics.
#include "gpu/picture.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <numbers>

using namespace meniscus;

namespace {

constexpr int kSide = 240;

/// A cubic metre with nothing on its stage, from the front unless the knobs say otherwise.
struct Shot
{
    Shot(const QString& scene, const QStringList& assignments = {})
    {
        Preset preset = test::tankPreset(
            R"("tank.size": [1, 1, 1], "grid.cell_size": 0.05, "camera.yaw": 0, "camera.pitch": 0,
            "stage.glass": false, "stage.axes": false, "stage.shadow": 0)",
            scene);
        for (const QString& assignment : assignments)
            applyAssignment(preset, assignment);
        const tank::TankSimulation simulation(test::device(), preset);
        tank::TankRenderer renderer(test::device(), simulation);
        gpu::Picture picture(test::device(), {kSide, kSide});
        picture.draw(renderer, preset, {.dark = false});
        image = picture.image(false);
        clipFromScene = renderer.clipFromScene(image.size(), preset).value_or(glm::dmat4(1));
    }

    QPointF pixelOf(double x, double y, double z) const
    {
        const glm::dvec4 clip = clipFromScene * glm::dvec4(x, y, z, 1);
        return QPointF(1 + clip.x / clip.w, 1 - clip.y / clip.w) * kSide / 2;
    }

    QColor at(double x, double y, double z) const
    {
        return image.pixelColor(int(pixelOf(x, y, z).x()), int(pixelOf(x, y, z).y()));
    }

    QImage image;
    glm::dmat4 clipFromScene;
};

/// The water only absorbs: it neither bends, reflects nor scatters.
const QStringList kPureAbsorption{"render.projection=orthographic", "water.refraction=1", "water.haze=0",
                                  "water.color=#80c0e0", "water.clarity=0.5"};

} // namespace

class TankPictureTest : public QObject
{
    Q_OBJECT

private slots:
    void waterAtTheGlassHasNoSpecks()
    {
        // Whether a distance rounds up or down depends on its digits, so the camera takes many places.
        for (const char* yaw : {"camera.yaw=0", "camera.yaw=9", "camera.yaw=17", "camera.yaw=-25"}) {
            const Shot full(R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [1, 1, 1]}])",
                            {yaw, "water.clarity=0.05"});
            const QRect pane = QRectF(full.pixelOf(0.2, 0.8, 1), full.pixelOf(0.8, 0.2, 1)).toRect();
            const auto grey = [&](int x, int y) { return qGray(full.image.pixel(x, y)); };
            for (int y = pane.top(); y < pane.bottom(); ++y)
                for (int x = pane.left(); x < pane.right(); ++x)
                    QCOMPARE_LE(std::abs(2 * grey(x, y) - grey(x - 1, y) - grey(x + 1, y)), 3);
        }
    }

    /// A texture may be larger than its content, and nothing ever writes the rest.
    void whatTheDevicesMemoryHeldBeforeDoesNotShow()
    {
        const auto litterWith = [](quint32 word) {
            std::vector<gpu::Buffer> litter;
            gpu::Frame frame(test::device());
            frame.pass("litter");
            for (int i = 0; i < 256; ++i)
                frame.fill(litter.emplace_back(test::device().storage(1 << 16)), word);
            frame.submit();
        };
        const auto shotAfter = [&](quint32 word) {
            litterWith(word);
            return Shot(test::pool({1, 1, 1})).image;
        };
        QCOMPARE(shotAfter(0xffffffff), shotAfter(0));
    }

    void aBallsSilhouetteHasTheProjectedRadius_data()
    {
        QTest::addColumn<bool>("isParallel");
        QTest::newRow("perspective") << false;
        QTest::newRow("orthographic") << true;
    }

    void aBallsSilhouetteHasTheProjectedRadius()
    {
        QFETCH(bool, isParallel);
        const QStringList knobs{QString("render.projection=") +
                                (isParallel ? "orthographic" : "perspective")};
        const Shot empty("", knobs);
        const Shot ball(R"("liquid": [{"shape": "sphere", "center": [0.5, 0.5, 0.5], "radius": 0.3}])",
                        knobs);
        double area = 0;
        for (int y = 0; y < kSide; ++y)
            for (int x = 0; x < kSide; ++x)
                area += ball.image.pixel(x, y) != empty.image.pixel(x, y);
        // The tank's front fills 90% of a view that is 30° high.
        const double tangent = std::tan(std::numbers::pi / 12);
        const double distance = 0.5 + 0.5 / 0.9 / tangent;
        const double seen = isParallel ? 0.3 / distance : std::tan(std::asin(0.3 / distance));
        COMPARE_RELATIVE(std::sqrt(area / std::numbers::pi), seen / tangent * kSide / 2, 0.03);
    }

    void deeperWaterIsDarkerByBeersLaw()
    {
        const Shot shot(R"("liquid": [{"shape": "box", "min": [0, 0, 0.5], "max": [0.5, 0.6, 0.75]},
                                      {"shape": "box", "min": [0.5, 0, 0], "max": [1, 0.6, 1]}])",
                        kPureAbsorption);
        const QColor ground = shot.at(0.5, 0.9, 0.5);
        // Raising a colour to a power and encoding it for the screen commute, so the law holds for its bytes.
        for (const auto& [x, metres] : {std::pair(0.25, 0.25), std::pair(0.75, 1.0)}) {
            const QColor seen = shot.at(x, 0.3, 0.5);
            COMPARE_WITHIN(seen.red(), ground.red() * std::pow(0x80 / 255.0, metres / 0.5), 3);
            COMPARE_WITHIN(seen.green(), ground.green() * std::pow(0xc0 / 255.0, metres / 0.5), 3);
        }
    }

    void theClipPlaneCutsWaterAndSolids()
    {
        const Shot shot(
            test::pool({1, 0.6, 1}) +
                R"(, "obstacles": [{"shape": "sphere", "center": [0.5, 0.8, 0.8], "radius": 0.1}])",
            kPureAbsorption + QStringList{"clip.axis=z", "clip.position=0.5"});
        const QColor ground = shot.at(0.1, 0.9, 0.5);
        QCOMPARE(shot.at(0.5, 0.8, 0.8), ground);
        COMPARE_WITHIN(shot.at(0.5, 0.3, 0.5).red(), ground.red() * 0x80 / 255.0, 3);
    }

    void aSunkenThingAppearsWhereSnellsLawPutsIt()
    {
        const Shot shot(
            test::pool({1, 0.5, 1}) +
                R"(, "obstacles": [{"shape": "sphere", "center": [0.5, 0.1, 0.3], "radius": 0.04}])",
            {"render.projection=orthographic", "camera.pitch=40", "water.clarity=1000",
             "water.reflection=0"});
        const double bent = std::asin(std::sin(50 * std::numbers::pi / 180) / 1.33);
        const QColor there = shot.at(0.5, 0.5, 0.3 + 0.4 * std::tan(bent));
        const QColor straight = shot.at(0.5, 0.1, 0.3);
        QCOMPARE_GT(there.red(), there.blue() + 40);
        QCOMPARE_LE(straight.red(), straight.blue());
    }

    void anObstacleHidesWhatIsBehindIt()
    {
        const QString box =
            R"("obstacles": [{"shape": "box", "min": [0.2, 0.3, 0.8], "max": [0.5, 0.7, 0.9]}])";
        const Shot alone(box);
        const Shot shot(box +
                        R"(, "liquid": [{"shape": "sphere", "center": [0.25, 0.5, 0.3], "radius": 0.18}],
            "inflows": [{"shape": "sphere", "center": [0.6, 0.5, 0.3], "radius": 0.17, "velocity": [0, -1, 0]}])");
        const QColor ground = shot.image.pixelColor(0, 0);
        for (const double x : {0.22, 0.3, 0.48}) {
            QCOMPARE(shot.at(x, 0.5, 0.9), alone.at(x, 0.5, 0.9));
            QCOMPARE_GT(shot.at(x, 0.5, 0.9).red(), shot.at(x, 0.5, 0.9).green());
        }
        QCOMPARE(shot.at(0.22, 0.73, 0.9), ground);
        QVERIFY(shot.at(0.12, 0.5, 0.3) != ground);
        QCOMPARE_GT(shot.at(0.7, 0.5, 0.3).green(), 2 * shot.at(0.7, 0.5, 0.3).red());
    }
};

MENISCUS_GPU_TEST(TankPictureTest)
#include "tank_picture_test.moc"
