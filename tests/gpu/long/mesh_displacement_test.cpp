#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::test;

class MeshDisplacementTest : public QObject
{
    Q_OBJECT

private slots:
    void aSunkenMeshDisplacesItsListedVolume_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<double>("volume");
        if (listedMeshes().empty())
            QSKIP("Set MENISCUS_MESH_DATA to the folder of mesh files.");
        for (const ListedMesh& listed : listedMeshes())
            if (listed.isClosed)
                QTest::newRow(qPrintable(listed.path.section('/', -1))) << listed.path << listed.volume;
    }

    void aSunkenMeshDisplacesItsListedVolume()
    {
        QFETCH(QString, path);
        QFETCH(double, volume);
        // A metre across, in a tank of some 100,000 cells that leaves water all round it.
        const auto mesh = loadMesh(path, UpAxis::Y);
        const double scale = 1 / glm::distance(mesh->min, mesh->max);
        const glm::dvec3 extent = scale * (mesh->max - mesh->min);
        const double cell = std::cbrt(extent.x * extent.y * extent.z / 60'000);
        const glm::dvec3 water = (glm::ceil(extent / cell) + 7.0) * cell;
        const QString knobs = QString(R"("tank.size": %1, "grid.cell_size": %2)")
                                  .arg(listText(water + glm::dvec3(0, 3 * cell, 0)))
                                  .arg(cell, 0, 'g', 12);
        const QString obstacle =
            QString(
                R"(, "obstacles": [{"name": "it", "shape": "mesh", "file": "%1", "scale": %2, "offset": %3}],
                       "probes": [{"name": "lift", "kind": "force", "obstacle": "it"}])")
                .arg(path)
                .arg(scale, 0, 'g', 12)
                .arg(listText((water - scale * (mesh->min + mesh->max)) / 2.0));

        TankRig without(knobs, pool(water)), with(knobs, pool(water) + obstacle);
        without.step(3);
        with.step(3);
        const double expected = volume * std::pow(scale, 3);
        const double displaced = without["volume_m3"] - with["volume_m3"],
                     lifted = with["lift_y_n"] / (1000 * 9.81);
        qInfo() << "as shares of the expected volume, it displaces" << displaced / expected
                << "and is lifted by" << lifted / expected;
        COMPARE_RELATIVE(displaced, expected, 0.05);
        COMPARE_RELATIVE(lifted, expected, 0.05);
    }
};

MENISCUS_GPU_TEST(MeshDisplacementTest)
#include "mesh_displacement_test.moc"
