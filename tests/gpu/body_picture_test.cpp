// Bodies and lines in pictures of the tank, found where the scene's numbers put them.
#include "tests/gpu/tank_shot.h"
#include "tests/support/checks.h"

#include <QTest>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr auto kFlatView = R"("grid.cell_size": 0.1, "render.projection": "orthographic")";

bool isRed(const QColor& color)
{
    return color.red() > 80 && color.red() > 1.3 * color.green() && color.red() > 2 * color.blue();
}

} // namespace

class BodyPictureTest : public QObject
{
    Q_OBJECT

private slots:
    void everyBodyOfACrowdIsDrawnUnlessItIsHidden()
    {
        constexpr int kSide = 6;
        const auto placeOf = [](int i) {
            return glm::dvec3(0.1 + 0.16 * (i % kSide), 0.1 + 0.16 * int(i / kSide), 0.2 + 0.1 * (i % 7));
        };
        QStringList bodies;
        for (int i = 0; i < kSide * kSide; ++i) {
            const glm::dvec3 low = placeOf(i) - 0.05, high = placeOf(i) + 0.05;
            bodies.append(QString::asprintf(
                R"({"name": "b%d", "shape": "box", "min": [%g, %g, %g], "max": [%g, %g, %g], "density": 500})",
                i, low.x, low.y, low.z, high.x, high.y, high.z));
        }
        TankShot shot(kFlatView, R"("bodies": [)" + bodies.join(',') + ']');
        shot.draw({}, {.hidden = {{"bodies", 7}}});
        for (int i = 0; i < kSide * kSide; ++i) {
            for (const double corner : {-0.04, 0.04})
                QCOMPARE(isRed(shot.at(placeOf(i) + corner)), i != 7);
            QVERIFY(!isRed(shot.at(placeOf(i) + 0.08)));
        }
    }

    void aPrismIsDrawnWithItsHollow()
    {
        // Seen from above, its inner faces show, which lie within the box round it.
        TankShot shot(kFlatView,
                      R"("bodies": [{"name": "vee", "shape": "prism", "z": [0.4, 0.6], "density": 500,
            "profile": [[0.5, 0.2], [0.9, 0.8], [0.5, 0.6], [0.1, 0.8]]}])");
        QVERIFY(isRed(shot.at({0.5, 0.55, 0.6})) && isRed(shot.at({0.75, 0.65, 0.6})));
        QVERIFY(!isRed(shot.at({0.5, 0.65, 0.6})) && !isRed(shot.at({0.75, 0.5, 0.6})));
        shot.draw({"camera.pitch=45"});
        QVERIFY(isRed(shot.at({0.45, 0.625, 0.45})));
        QVERIFY(!isRed(shot.at({0.45, 0.625, 0.33})));
    }

    void aMooredWheelShowsItsTurnAndItsLineInEveryView()
    {
        TankShot shot(kFlatView, R"(
            "liquid": [{"shape": "box", "min": [0, 0, 0], "max": [1, 0.4, 1]}],
            "bodies": [{"name": "wheel", "shape": "cylinder", "from": [0.5, 0.7, 0.6], "to": [0.5, 0.7, 0.9],
                        "radius": 0.2, "density": 500, "free": ["rz"], "spin": [0, 0, 1800]}],
            "lines": [{"name": "rope", "body": "wheel", "at": [0.5, 0.7, 0.9], "anchor": [0.5, 0, 0.9], "stiffness": 1}])");
        const glm::dvec3 right(0.6, 0.8, 0.9), left(0.4, 0.8, 0.9), underWater(0.5, 0.2, 0.9);
        const bool wasRed = isRed(shot.at(right));
        QCOMPARE(isRed(shot.at(left)), !wasRed);
        while (shot.rig.simulation.rig().seconds() < 0.045) // a quarter turn takes 0.05 s
            shot.rig.step(1);
        for (const char* view : {"surface", "particles", "grid"}) {
            shot.draw({QString("render.view=") + view}, {.hidden = {{"lines", 0}}});
            QCOMPARE(isRed(shot.at(right)), !wasRed);
            const QColor without = shot.at(underWater), beside = shot.at(underWater + 0.03);
            shot.draw();
            const QColor with = shot.at(underWater);
            QCOMPARE_GT(std::abs(with.red() - without.red()) + std::abs(with.blue() - without.blue()), 30);
            QCOMPARE(shot.at(underWater + 0.03), beside);
        }
    }
};

MENISCUS_GPU_TEST(BodyPictureTest)
#include "body_picture_test.moc"
