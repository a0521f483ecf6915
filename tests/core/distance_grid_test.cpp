#include "core/mesh/distance_grid.h"
#include "core/mesh/sampling.h"
#include "core/mesh/walls.h"
#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"
#include "tests/support/scenes.h"

using namespace meniscus;
using namespace meniscus::test;

class DistanceGridTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    int m_files = 0;

    std::shared_ptr<const DistanceGrid> sample(const QByteArray& obj, double cell,
                                               TreatAs treatAs = TreatAs::Auto,
                                               const glm::dvec3& regionMax = glm::dvec3(1e9))
    {
        const QString path = m_folder.filePath(QString("%1.obj").arg(++m_files));
        writeFile(path, obj);
        return distanceGrid(loadMesh(path, UpAxis::Y, treatAs), cell, ThinParts::Keep, glm::dvec3(-1e9),
                            regionMax);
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
        const auto grid = sample(objBox(-half, half), 0.1);
        QVERIFY(!grid->walls);
        QCOMPARE(grid->spacing, 0.05);
        SampleBox{glm::ivec3(0), grid->size - 1}.forEach([&](const glm::ivec3& at) {
            const glm::dvec3 beyond = glm::abs(grid->origin + glm::dvec3(at) * 0.05) - half;
            const double exact =
                glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0);
            const double share = grid->values[grid->index(at)] / exact;
            if (std::abs(exact) < 0.15 ? std::abs(share - 1) > 1e-3
                                       : share > 1.001 || (1 - share) * std::abs(exact) > 0.1)
                QFAIL(qPrintable(QString("%1 of %2").arg(share).arg(exact)));
        });
        COMPARE_WITHIN(grid->at({0.2, 0.68, 0.1}), -0.02, 1e-6);
        COMPARE_WITHIN(grid->at({5, 0, 0}), 4, 0.1);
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
        COMPARE_RELATIVE(volumeOf(*sample(obj, 0.06, TreatAs::Solid)), volume, 0.01);
    }

    void aFaceBuriedInAnotherPartIsNoSurface()
    {
        const auto grid = sample(objBox({0, 0, 0}, {2, 2, 2}) + objBox({1, 0, 0}, {3, 2, 2}), 0.1);
        COMPARE_WITHIN(grid->at({2, 1, 1}), -0.95, 0.05);
    }

    void aSheetHasNoThickness()
    {
        const auto grid = sample("v 3 0 0\nv 0 3 0\nv 0 0 3\nf 1 2 3\n", 0.1);
        for (int i = -38; i <= 38; ++i) {
            const glm::dvec3 on(1 + 0.013 * i, 1 - 0.0039 * i, 1 - 0.0091 * i);
            for (const double side : {-0.001, 0.03})
                COMPARE_WITHIN(grid->at(on + side / std::sqrt(3.0)), std::abs(side), 1e-6);
            QVERIFY(grid->walls->firstCrossed(on - 1e-4, on + 1e-4) &&
                    !grid->walls->firstCrossed(on + 1e-4, on + 0.3));
        }
    }

    void aFinOnABlockKeepsItsThickness()
    {
        const auto grid = sample(objBox({0, 0, 0}, {1, 1, 1}) + objBox({0.9, 0.5, 0}, {2, 0.51, 1}), 0.1);
        for (int x = 101; x < 199; ++x)
            for (const double y : {0.497, 0.502, 0.507, 0.514})
                COMPARE_WITHIN(grid->at({x / 100.0, y, 0.5}), std::abs(y - 0.505) - 0.005, 1e-6);
        COMPARE_WITHIN(grid->at({0.99, 0.8, 0.5}), -0.01, 1e-6);
        QCOMPARE_LT(grid->at({0.95, 0.52, 0.5}), 0);
    }

    void aFineMeshIsMergedWithoutAGap()
    {
        std::vector<glm::dvec2> shell = arcPoints({0, 0}, 1, -90, 90);
        std::ranges::reverse_copy(arcPoints({0, 0}, 0.99, -90, 90), std::back_inserter(shell));
        const auto grid = sample(objTurned(shell, 400), 0.25);
        QCOMPARE_LT(grid->walls->triangles().size(), 20'000U);
        for (int i = 0; i < 2000; ++i) {
            const glm::dvec3 way =
                glm::normalize(glm::fract(double(i) * glm::dvec3(0.81917, 0.67104, 0.5497)) - 0.5);
            QVERIFY(grid->walls->firstCrossed(0.97 * way, 1.01 * way));
        }
    }

    void anOpenMeshIsWhatItLooksLike_data()
    {
        QTest::addColumn<QByteArray>("obj");
        QTest::addColumn<bool>("isSheet");
        const QByteArray ball = objTurned(arcPoints({0, 0}, 1, -90, 90), 24);
        const auto without = [](const QByteArray& obj, std::initializer_list<int> linesFromEnd) {
            QByteArrayList lines = obj.trimmed().split('\n');
            for (const int line : linesFromEnd)
                lines[lines.size() - line].clear();
            return lines.join('\n');
        };
        const QByteArray cube = objBox({0, 0, 0}, {1, 1, 1}, false, 5);
        QTest::newRow("a bowl") << objTurned(arcPoints({0, 0}, 1, -90, 0)) << true;
        QTest::newRow("a round vase") << objTurned(arcPoints({0, 0}, 1, -90, 60)) << true;
        QTest::newRow("a long pipe") << objTurned({{0.1, 0}, {0.1, 8}}) << true;
        QTest::newRow("a bottle") << objTurned({{0, 0}, {1, 0}, {1, 3}, {0.4, 4}, {0.4, 5}}) << true;
        QTest::newRow("a box without a lid") << cube << true;
        QTest::newRow("the same inside out") << objBox({0, 0, 0}, {1, 1, 5}, true, 5) << true;
        QTest::newRow("terrain") << objOutline({{0, 0}, {1, 0.3}, {2, 0.1}, {3, 0.6}}) << true;
        QTest::newRow("a cube without a triangle") << cube + "f -6 -2 -1\n" << false;
        QTest::newRow("a ball without a face") << without(ball, {20}) << false;
        QTest::newRow("a ball without a few") << without(ball, {20, 21, 66, 300, 610}) << false;
        QTest::newRow("a vessel with a loose lid")
            << cube + "v 0 1.001 0\nv 0 1.001 1\nv 1 1.001 1\nv 1 1.001 0\nf -4 -3 -2 -1\n"
            << false;
    }

    void anOpenMeshIsWhatItLooksLike()
    {
        QFETCH(QByteArray, obj);
        QFETCH(bool, isSheet);
        const QString path = m_folder.filePath(QString("%1.obj").arg(++m_files));
        writeFile(path, obj);
        const auto mesh = loadMesh(path, UpAxis::Y);
        QCOMPARE(mesh->sheetTriangles, isSheet ? mesh->triangles.size() : 0);
        VERIFY_CONTAINS(mesh->assumptions.join(' '), isSheet ? "taken as a sheet" : "taken as a solid");
        const glm::dvec3 middle = (mesh->min + mesh->max) / 2.0 + 0.01;
        QCOMPARE(sample(obj, 0.1)->at(middle) > 0, isSheet);
        QCOMPARE_GT(sample(obj, 0.1, TreatAs::Sheet)->at(middle), 0);
        QCOMPARE(loadMesh(path, UpAxis::Y, TreatAs::Solid)->sheetTriangles, 0U);
    }

    void coversOnlyTheRegion()
    {
        const auto grid = sample(objBox({0, 0, 0}, {1000, 1000, 1000}), 0.1, TreatAs::Auto, {1, 1, 1});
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
            QCOMPARE(mesh->sheetTriangles, 0U);
            for (int axis = 0; axis < 3; ++axis)
                COMPARE_RELATIVE(mesh->max[axis] - mesh->min[axis], listed.extent[axis], 1e-3);
            const double cell = glm::length(listed.extent) / 100;
            const auto grid = distanceGrid(mesh, cell, ThinParts::Keep, mesh->min, mesh->max);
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
