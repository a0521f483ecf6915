// The exported surface is closed, faces outwards and holds the water that the tank started with.
#include "core/mesh/contour.h"
#include "gpu/tank/tank_module.h"
#include "tests/support/checks.h"
#include "tests/support/closed_mesh.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <QRandomGenerator>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

const QString kMeshedTank = R"("tank.size": [1.6, 1, 0.6], "grid.cell_size": 0.04, "time.step": 0.01)";

Mesh surfaceOf(const TankRig& rig)
{
    return tank::tankModule().surface(rig.simulation);
}

double ballVolume(double radius)
{
    return 4 * std::numbers::pi / 3 * std::pow(radius, 3);
}

} // namespace

class SurfaceMeshTest : public QObject
{
    Q_OBJECT

private slots:
    void anyPatternOfNodesGivesAClosedMesh()
    {
        // Enough cubes for each of the 256 patterns to meet many neighbours.
        constexpr int kSide = 20;
        QRandomGenerator random(1);
        Lattice lattice;
        for (std::vector<float>& planes : lattice.planes)
            for (int i = 0; i < kSide; ++i)
                planes.push_back(float(i));
        for (int i = 0; i < kSide * kSide * kSide; ++i)
            lattice.inside.push_back(random() % 2 == 0);
        lattice.crossing = [](const glm::ivec3&, const glm::ivec3&) { return 0.5f; };
        const Mesh mesh = contour(lattice);
        QCOMPARE(unpairedEdges(mesh), 0);
        QVERIFY(enclosedVolume(mesh) > 0);
    }

    void aBallKeepsItsVolumeAndItsRadius_data()
    {
        QTest::addColumn<double>("radius");
        QTest::newRow("4 cells") << 0.16;
        QTest::newRow("6.5 cells") << 0.26;
    }

    void aBallKeepsItsVolumeAndItsRadius()
    {
        QFETCH(double, radius);
        const TankRig rig(
            kMeshedTank,
            QString(R"("liquid": [{"shape": "sphere", "center": [0.81, 0.5, 0.3], "radius": %1}])")
                .arg(radius));
        const Mesh mesh = surfaceOf(rig);
        QCOMPARE(unpairedEdges(mesh), 0);
        COMPARE_RELATIVE(enclosedVolume(mesh), ballVolume(radius), 0.03);
        for (const glm::vec3& vertex : mesh.vertices)
            COMPARE_WITHIN(glm::distance(vertex, glm::vec3(0.81, 0.5, 0.3)), radius, 0.02);
    }

    void aDamBreakKeepsItsVolumeAsItCollapses()
    {
        TankRig rig(kMeshedTank, pool({0.56, 0.76, 0.6}));
        for (int tenth = 0; tenth <= 10; ++tenth) {
            rig.step(tenth == 0 ? 0 : 10);
            const Mesh mesh = surfaceOf(rig);
            QCOMPARE(unpairedEdges(mesh), 0);
            COMPARE_RELATIVE(enclosedVolume(mesh), 0.56 * 0.76 * 0.6, 0.03);
        }
    }

    void aPoolFillsTheCornersOfTheTank_data()
    {
        QTest::addColumn<double>("depth");
        QTest::newRow("deep") << 0.2;
        QTest::newRow("a film of a quarter of a cell") << 0.01;
    }

    void aPoolFillsTheCornersOfTheTank()
    {
        QFETCH(double, depth);
        const TankRig rig(kMeshedTank, pool({1.6, depth, 0.6}));
        const Mesh mesh = surfaceOf(rig);
        QCOMPARE(unpairedEdges(mesh), 0);
        COMPARE_RELATIVE(enclosedVolume(mesh), 1.6 * depth * 0.6, 0.01);
        QCOMPARE(std::ranges::count(mesh.vertices, glm::vec3(1.6, 0, 0.6)), 1);
    }

    void theMeshClosesRoundSolids()
    {
        const TankRig rig(kMeshedTank, pool({1.6, 0.4, 0.6}) + R"(, "obstacles": [
            {"shape": "box", "min": [0.2, 0, 0.12], "max": [0.61, 0.7, 0.48]},
            {"shape": "sphere", "center": [1.1, 0.2, 0.3], "radius": 0.15}])");
        const Mesh mesh = surfaceOf(rig);
        QCOMPARE(unpairedEdges(mesh), 0);
        const double displaced = 0.41 * 0.4 * 0.36 + ballVolume(0.15);
        COMPARE_RELATIVE(1.6 * 0.4 * 0.6 - enclosedVolume(mesh), displaced, 0.03);
    }

    void anEmptyTankHasAnEmptyMesh() { QVERIFY(surfaceOf(TankRig(kMeshedTank, "")).triangles.empty()); }
};

MENISCUS_GPU_TEST(SurfaceMeshTest)
#include "surface_mesh_test.moc"
