#include "core/mesh/distance_grid.h"
#include "core/mesh/sampling.h"
#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"

using namespace meniscus;
using namespace meniscus::test;

class DistanceGridTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    int m_files = 0;

    std::shared_ptr<const DistanceGrid> sample(const QByteArray& obj, double cell, bool thicken,
                                               const glm::dvec3& regionMax = glm::dvec3(1e9))
    {
        const QString path = m_folder.filePath(QString("%1.obj").arg(++m_files));
        writeFile(path, obj);
        return distanceGrid(loadMesh(path, UpAxis::Y), cell, thicken, glm::dvec3(-1e9), regionMax);
    }

    static double volumeOf(const DistanceGrid& grid)
    {
        double samples = 0;
        for (const float value : grid.values)
            samples += std::clamp(0.5 - value / grid.spacing, 0.0, 1.0);
        return samples * std::pow(grid.spacing, 3);
    }

private slots:
    void isExactNearABoxAndALowerBoundBeyond()
    {
        const glm::dvec3 half(1, 0.7, 0.5);
        for (const bool thicken : {false, true}) {
            const auto grid = sample(objBox(-half, half), 0.1, thicken);
            QCOMPARE(grid->spacing, 0.05);
            SampleBox{glm::ivec3(0), grid->size - 1}.forEach([&](const glm::ivec3& at) {
                const glm::dvec3 beyond = glm::abs(grid->origin + glm::dvec3(at) * 0.05) - half;
                const double exact = glm::length(glm::max(beyond, 0.0)) +
                                     std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0);
                const double share = grid->values[grid->index(at)] / exact;
                if (std::abs(exact) < 0.15 ? std::abs(share - 1) > 1e-3
                                           : share > 1.001 || (1 - share) * std::abs(exact) > 0.1)
                    QFAIL(qPrintable(QString("%1 of %2").arg(share).arg(exact)));
            });
            COMPARE_WITHIN(grid->at({0.2, 0.68, 0.1}), -0.02, 1e-6);
            COMPARE_WITHIN(grid->at({5, 0, 0}), 4, 0.1);
        }
    }

    void holdsTheVolumeOfAwkwardMeshes_data()
    {
        QTest::addColumn<QByteArray>("obj");
        QTest::addColumn<double>("volume");
        const QByteArray cube = objBox({0, 0, 0}, {2, 2, 2});
        QTest::newRow("overlapping") << cube + objBox({1, 1, 1}, {3, 3, 3}) << 15.0;
        QTest::newRow("touching") << cube + objBox({2, 0, 0}, {3, 2, 2}) << 12.0;
        QTest::newRow("twice over") << cube + cube << 8.0;
        QTest::newRow("two-sided") << cube + objBox({0, 0, 0}, {2, 2, 2}, true) << 8.0;
        QTest::newRow("nested") << cube + objBox({0.5, 0.5, 0.5}, {1.5, 1.5, 1.5}) << 8.0;
        QTest::newRow("hollow") << cube + objBox({0.5, 0.5, 0.5}, {1.5, 1.5, 1.5}, true) << 7.0;
        QTest::newRow("no lid, inside out") << objBox({0, 0, 0}, {2, 2, 2}, true, 5) << 8.0;
        QTest::newRow("a tube") << objBox({0, 0, 0}, {2, 2, 2}, false, 4) << 8.0;
    }

    void holdsTheVolumeOfAwkwardMeshes()
    {
        QFETCH(QByteArray, obj);
        QFETCH(double, volume);
        // The lid over a hole has no face, so it is placed only to half a sample.
        COMPARE_RELATIVE(volumeOf(*sample(obj, 0.06, false)), volume, 0.01);
    }

    void aFaceBuriedInAnotherPartIsNoSurface()
    {
        const auto grid = sample(objBox({0, 0, 0}, {2, 2, 2}) + objBox({1, 0, 0}, {3, 2, 2}), 0.1, true);
        COMPARE_WITHIN(grid->at({2, 1, 1}), -0.95, 0.05);
    }

    void aSlantedSheetGrowsToTheWatertightThickness()
    {
        const QByteArray sheet = "v 3 0 0\nv 0 3 0\nv 0 0 3\nf 1 2 3\n";
        const auto grid = sample(sheet, 0.1, true);
        for (int i = -38; i <= 38; ++i) {
            const double t = 0.013 * i;
            for (const double side : {-0.0875, 0.0875})
                COMPARE_WITHIN(grid->at(glm::dvec3(1 + t, 1 - 0.3 * t, 1 - 0.7 * t) + side / std::sqrt(3.0)),
                               0, 0.005);
        }
        QVERIFY(std::ranges::min(sample(sheet, 0.1, false)->values) >= 0);
    }

    void aFinGrowsRightUpToABlockThatKeepsItsSize()
    {
        const auto grid =
            sample(objBox({0, 0, 0}, {1, 1, 1}) + objBox({0.9, 0.5, 0}, {2, 0.51, 1}), 0.1, true);
        for (int x = 90; x < 200; ++x)
            for (int y = 43; y <= 58; ++y)
                QVERIFY2(grid->at({x / 100.0, y / 100.0, 0.5}) < 0,
                         qPrintable(QString("%1, %2").arg(x).arg(y)));
        COMPARE_WITHIN(grid->at({1.5, 0.505 + 0.0875, 0.5}), 0, 0.002);
        COMPARE_WITHIN(grid->at({1, 0.8, 0.5}), 0, 0.002);
    }

    void coversOnlyTheRegion()
    {
        const auto grid = sample(objBox({0, 0, 0}, {1000, 1000, 1000}), 0.1, false, {1, 1, 1});
        QVERIFY(grid->values.size() < 30'000);
        COMPARE_WITHIN(grid->at({0.1, 0.9, 0.9}), -0.1, 1e-5);
    }

    void otherPeoplesFilesHoldTheirListedVolume()
    {
        const std::vector<ListedMesh> meshes = listedMeshes();
        if (meshes.empty())
            QSKIP("Set MENISCUS_MESH_DATA to the folder of mesh files.");
        const QDir folder = QFileInfo(meshes[0].path).dir();
        QCOMPARE(folder.entryList({"*.obj", "*.stl"}).size(), std::ssize(meshes));
        for (const ListedMesh& listed : meshes) {
            const auto mesh = loadMesh(listed.path, UpAxis::Y);
            QCOMPARE(std::ssize(mesh->triangles), listed.triangles);
            QCOMPARE(mesh->openEdges == 0, listed.isClosed);
            for (int axis = 0; axis < 3; ++axis)
                COMPARE_RELATIVE(mesh->max[axis] - mesh->min[axis], listed.extent[axis], 1e-3);
            const double cell = glm::length(listed.extent) / 100;
            const auto grid = distanceGrid(mesh, cell, true, mesh->min, mesh->max);
            qInfo() << listed.path.section('/', -1) << "holds" << volumeOf(*grid);
            if (listed.isClosed)
                COMPARE_RELATIVE(volumeOf(*grid), listed.volume, 0.05);
            else
                QVERIFY(grid->at((mesh->min + mesh->max) / 2.0) < -0.2 * listed.extent.z);
        }
    }
};

QTEST_GUILESS_MAIN(DistanceGridTest)
#include "distance_grid_test.moc"
