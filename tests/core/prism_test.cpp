// Prisms have the distances, the volume and the inertia that geometry gives, and bad profiles are refused.
#include "core/preset/preset_file.h"
#include "core/sweep/sweep_plan.h"
#include "core/tank/bodies/flotation.h"
#include "core/tank/seeding.h"
#include "core/tank/shape_surface.h"
#include "shaders/tank/layout.h"
#include "tests/support/checks.h"
#include "tests/support/dry_tank.h"
#include "tests/support/messages_and_files.h"

using namespace meniscus;
using namespace meniscus::test;
using Corners = std::vector<glm::dvec2>;

namespace {

/// A slice of 2 × 1 m, with cells of 2 cm.
Preset sliceWith(const SceneLists& scene)
{
    return tankPreset(sized({2, 1, 0.04}, 0.02, 0.01), scene.text());
}

/// An open box of 0.4 × 0.2 m, whose walls are 5 cm thick. One corner lies along an edge.
Corners barge()
{
    return {{0.3, 0.2},   {0.5, 0.2},   {0.7, 0.2},  {0.7, 0.4}, {0.65, 0.4},
            {0.65, 0.25}, {0.35, 0.25}, {0.35, 0.4}, {0.3, 0.4}};
}

} // namespace

class PrismTest : public QObject
{
    Q_OBJECT

private slots:
    void outsideItsDistanceIsThatToTheBoxesThatItIsMadeOf()
    {
        const std::array boxes{tank::boxShape({{0.3, 0.2, 0.1}, {0.7, 0.25, 0.3}}),
                               tank::boxShape({{0.3, 0.2, 0.1}, {0.35, 0.4, 0.3}}),
                               tank::boxShape({{0.65, 0.2, 0.1}, {0.7, 0.4, 0.3}})};
        Corners corners = barge();
        for (int winding = 0; winding < 2; ++winding) {
            std::ranges::reverse(corners);
            const tank::Shape shape = tank::prismShape(corners, 0.1, 0.3);
            for (const glm::dvec3& share : tank::fullCellLattice(1000)) {
                const glm::dvec3 point = glm::dvec3(0.25, 0.15, 0.03) + share * glm::dvec3(0.5, 0.3, 0.31);
                double nearest = HUGE_VAL;
                for (const tank::Shape& part : boxes)
                    nearest = std::min(nearest, signedDistance(part, point));
                QCOMPARE(signedDistance(shape, point) < 0, nearest < 0);
                COMPARE_WITHIN(std::max(signedDistance(shape, point), 0.0), std::max(nearest, 0.0), 1e-12);
            }
        }
    }

    void itsTrianglesCoverItsFacesOnce()
    {
        const Mesh mesh = surfaceOf(tank::prismShape(barge(), 0, 1));
        double area = 0;
        for (const glm::uvec3& corners : mesh.triangles) {
            const glm::vec3 first = mesh.vertices[corners.x];
            area +=
                glm::length(glm::cross(mesh.vertices[corners.y] - first, mesh.vertices[corners.z] - first)) /
                2;
        }
        COMPARE_RELATIVE(area, 1.5 + 2 * 0.035, 1e-6);
    }

    void underABeachTheWayOutIsThroughItsSlope()
    {
        // It lies on the floor and the wall, reaches just past them, or is a mirror image that is turned
        // round.
        for (const QString& beach :
             {prism({{0.4, 0}, {2, 0}, {2, 0.08}}), prism({{0.38, -0.001}, {2.002, -0.001}, {2.002, 0.0801}}),
              prism({{0.4, 0}, {2, 0}, {0.4, 0.08}}, {vectorField("rotation", {0, 180, 0})})}) {
            const tank::Setup setup(sliceWith({.liquid = {slab({0, 0}, {2, 0.06})}, .obstacles = {beach}}));
            QCOMPARE(setup.features(), tank::kPrisms);
            const tank::Shape felt = tank::SolidList(setup).felt().front();
            for (const double x : {0.45, 1.0, 1.5})
                COMPARE_RELATIVE(signedDistance(felt, {x, 1e-4, 1e-4}) * std::hypot(1, 0.05),
                                 1e-4 - (x - 0.4) / 20, 1e-3);
            COMPARE_RELATIVE(tank::countSeeds(setup) * 1e-6 / 0.04, 0.06 * (0.4 + 1.2 / 2), 2e-3);
        }
    }

    void onlyAPlateIsAThinWall()
    {
        const auto isThin = [](const Corners& corners) {
            return tank::Setup(sliceWith({.obstacles = {prism(corners)}})).scene.obstacles[0].shape.walls !=
                   nullptr;
        };
        QVERIFY(isThin({{1, 0}, {1.01, 0}, {1.01, 0.3}, {1, 0.3}}));
        QVERIFY(isThin({{1, 0.1}, {1.5, 0.1}, {1.5, 0.11}, {1, 0.11}}));
        QVERIFY(!isThin({{1, 0}, {1.5, 0}, {1.5, 0.01}, {1, 0.01}})); // a sill on the floor
        QVERIFY(!isThin({{1, 0}, {1.3, 0}, {1.15, 0.3}}));
        QVERIFY(!isThin(barge()));
    }

    void aWedgeHasATrianglesMassAndInertia()
    {
        const tank::FreeBody wedge =
            tank::Setup(sliceWith({.bodies = {prism({{1, 0.2}, {1, 0.5}, {1.6, 0.2}}, asBody(500))}}))
                .scene.bodies[0];
        COMPARE_RELATIVE(wedge.mass, 500 * 0.09 * 0.04, 1e-6);
        QCOMPARE_LE(glm::distance(wedge.center, {1.2, 0.3, 0.02}), 1e-6);
        COMPARE_RELATIVE(wedge.inertia[2][2], wedge.mass * (0.36 + 0.09) / 18, 1e-6);
        COMPARE_RELATIVE(wedge.inertia[0][1], wedge.mass * 0.6 * 0.3 / 36, 1e-6);
    }

    void aBargeStartsDryAndFloatsByItsOutside()
    {
        const tank::Setup setup(
            sliceWith({.liquid = {slab({0, 0}, {2, 0.3})},
                       .bodies = {prism(barge(), {kNamedIt, numberField("mass", 1.6)})}}));
        COMPARE_RELATIVE(tank::countSeeds(setup) * 1e-6 / 0.04, 0.6 - 0.04, 1e-3);
        COMPARE_RELATIVE(flotationOf(setup.scene.bodies[0], 1000).value_or(tank::Flotation()).draught, 0.1,
                         1e-4);
    }

    void aWedgeSlidesDownASlopeAndStopsInAValley()
    {
        DryTank tank(
            {.obstacles = {prism({{0, 0}, {2, 0}, {2, 1.1}, {1.6, 0.2}, {0, 1}})},
             .bodies = {prism({{0.2, 0.9}, {0.4, 0.8}, {0.4, 0.9}},
                              asBody(2000, {R"("z": [0.9, 1.1], "friction": 0.2, "restitution": 0)"}))}});
        tank.runFor(0.4);
        COMPARE_RELATIVE(glm::length(tank.body().motion.linear), 0.4 * 9.81 * (1 - 0.2 * 2) / std::sqrt(5),
                         0.01);
        tank.runFor(2);
        COMPARE_WITHIN(tank.body().center.x, 1.55, 0.1);
        COMPARE_WITHIN(tank.body().center.y, 0.28, 0.06);
    }

    void aProfileIsSetVariedAndSaved()
    {
        Preset preset = sliceWith({.obstacles = {prism(barge(), {kNamedIt})}});
        applyAssignment(preset, "scene.obstacles.it.profile=[ [1, 0], [2,0] ,[2, 1/4], [1, 0]]");
        const Preset saved = parsePreset(formatPreset(preset, {}), {preset.type}, {});
        QCOMPARE(toText(saved.scene["obstacles"][0]["profile"]), "[[1,0],[2,0],[2,0.25],[1,0]]");
        const tank::Box box = bounds(tank::Setup(saved).scene.obstacles[0].shape);
        QCOMPARE_LE(glm::distance(box.min, {1, 0, 0}) + glm::distance(box.max, {2, 0.25, 0.04}), 1e-12);
        QCOMPARE(parseVariation(preset, "scene.obstacles.it.profile=[[0,0],[1,0],[1,1]],[[0,0],[2,0],[2,1]]")
                     .values.size(),
                 2);
        VERIFY_CONTAINS(refusalOf([&] { applyAssignment(preset, "scene.obstacles.it.profile=[1,2,3]"); }),
                        "a list of points");
    }

    void aBadPrismIsRefusedWithItsRemedy_data()
    {
        QTest::addColumn<QString>("shape");
        const auto row = [](const char* remedy, const QString& shape) { QTest::newRow(remedy) << shape; };
        row("fewer than 3", prism({}));
        row("fewer than 3 different corners", prism({{0, 0}, {1, 0}, {0, 0}}));
        row("no area", prism({{0, 0}, {0.1, 0.3}, {0.3, 0.9}}));
        row("from [0, 0] to [1, 1] crosses or touches the one from [1, 0] to [0, 1]",
            prism({{0, 0}, {1, 1}, {1, 0}, {0, 1}}));
        row("crosses or touches", prism({{0, 0}, {2, 0}, {2, 1}, {1, 0}, {0, 1}}));
        Corners parabola;
        for (double x = 0; parabola.size() < 65; ++x)
            parabola.emplace_back(x, x * x);
        row("65 corners, and the limit is 64", prism(parabola));
        row("smaller first", prism(barge(), {R"("z": [1, 0])"}));
        row("a list of points", R"({"shape": "prism", "profile": [[0, 0, 0], [1, 0, 0], [1, 1, 0]]})");
        row("\"profile\" is missing", R"({"shape": "prism"})");
    }

    void aBadPrismIsRefusedWithItsRemedy()
    {
        QFETCH(QString, shape);
        VERIFY_CONTAINS(refusalOf([&] { return tank::Setup(sliceWith({.obstacles = {shape}})); }),
                        QTest::currentDataTag());
    }
};

QTEST_GUILESS_MAIN(PrismTest)
#include "prism_test.moc"
