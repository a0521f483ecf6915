#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/tank/seeding.h"
#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"

using namespace meniscus;
using namespace meniscus::tank;
using namespace meniscus::test;

class MeshShapeTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    /// A tank of 2 × 1 × 0.8 m with one mesh in `list`.
    Preset presetWith(const QByteArray& list, const QByteArray& fields)
    {
        return parsePreset(
            R"({"simulation": "tank", "knobs": {"tank.size": [2, 1, 0.8], "grid.cell_size": 0.05},)"
            R"("scene": {")" +
                list + R"(": [{"shape": "mesh", )" + fields + "}]}}",
            {&tankType()}, m_folder.path());
    }

    Setup sampled(const QByteArray& list, const QByteArray& fields)
    {
        Setup setup(presetWith(list, fields));
        setup.sampleMeshes();
        return setup;
    }

private slots:
    void initTestCase()
    {
        writeFile(m_folder.filePath("brick.obj"), objBox({100, 0, 0}, {500, 200, 100}));
        writeFile(m_folder.filePath("open.obj"), objBox({0, 0, 0}, {1, 1, 1}, false, 5));
    }

    void aSheetTakesNoRoomFromLiquid()
    {
        writeFile(m_folder.filePath("sheet.obj"),
                  "v -1 0.5 -1\nv 3 0.5 -1\nv 3 0.5 2\nv -1 0.5 2\nf 1 2 3 4");
        Setup setup = sampled("obstacles", R"("file": "sheet.obj")");
        setup.scene.liquid = {{boxShape({{0, 0, 0}, {2, 1, 0.8}}), {0, 0, 0}}};
        const double dryCells = 20 - seedLiquid(setup).particleCount / (8.0 * 40 * 16);
        COMPARE_WITHIN(dryCells, 0, 0.001);
    }

    void aVertexLandsAtScaleTimesVertexPlusOffset()
    {
        const Setup setup =
            sampled("liquid", R"("file": "brick.obj", "scale": 0.002, "offset": [0.4, 0.1, 0.2])");
        QVERIFY(glm::distance(bounds(setup.scene.liquid[0].shape).min, {0.6, 0.1, 0.2}) < 1e-9);
        COMPARE_RELATIVE(seedLiquid(setup).particleCount, 4096.0, 0.02); // samples round its edges a little
        COMPARE_RELATIVE(setup.estimatedParticles(), 4096.0, 1e-6);
        QCOMPARE(setup.warnings(), QStringList());
    }

    void turnsAboutItsMiddleAfterZIsStoodUp()
    {
        const Setup setup =
            sampled("obstacles", R"("file": "brick.obj", "scale": 0.001, "up": "z", "rotation": [0, 0, 90])");
        const Shape& shape = setup.scene.obstacles[0].shape;
        COMPARE_WITHIN(signedDistance(shape, {0.3, 0.28, -0.1}), 0.03, 1e-4);
        COMPARE_WITHIN(signedDistance(shape, {0.38, 0.05, -0.1}), 0.03, 1e-4);
    }

    void aVastMeshKeepsItsDetailInTheTank()
    {
        const Setup setup = sampled("obstacles", R"("file": "brick.obj", "offset": [-99, -50, -50])");
        COMPARE_WITHIN(signedDistance(setup.scene.obstacles[0].shape, {1.02, 0.5, 0.4}), -0.02, 1e-4);
        VERIFY_CONTAINS(setup.warnings().join(' '), "scene.obstacles[0]: the mesh is 400 m long");
    }

    void warnsOfAssumptionsAndOfASpeck()
    {
        const QString warnings =
            sampled("drains", R"("file": "open.obj", "scale": 0.001)").warnings().join(' ');
        VERIFY_CONTAINS(warnings, "open.obj is not watertight");
        VERIFY_CONTAINS(warnings, "less than a cell");
    }

    void aMissingFileIsNamedWithItsItem()
    {
        const QString refusal = refusalOf([&] { sampled("obstacles", R"("file": "gone.stl")"); });
        VERIFY_CONTAINS(refusal, "scene.obstacles[0]");
        VERIFY_CONTAINS(refusal, "gone.stl: doesn't exist");
    }

    void itsFileTravelsWithThePreset()
    {
        QCOMPARE(namedFiles(presetWith("inflows", R"("file": "brick.obj", "velocity": [1, 0, 0])")),
                 QStringList(m_folder.filePath("brick.obj")));
    }
};

QTEST_GUILESS_MAIN(MeshShapeTest)
#include "mesh_shape_test.moc"
