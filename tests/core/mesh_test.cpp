#include "core/mesh/distance_grid.h"
#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStringEncoder>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

class MeshTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    int m_files = 0;

    std::shared_ptr<const Mesh> load(const QByteArray& bytes, const QString& suffix = "obj",
                                     UpAxis up = UpAxis::Y)
    {
        const QString path = m_folder.filePath(QString("part%1.%2").arg(++m_files).arg(suffix));
        writeFile(path, bytes);
        return loadMesh(path, up);
    }

    static QByteArray binaryStl(quint32 stated, const std::vector<glm::vec3>& corners)
    {
        QByteArray bytes = QByteArray("solid made by CAD").leftJustified(80, ' ');
        bytes.append(reinterpret_cast<const char*>(&stated), 4);
        for (size_t i = 0; i < corners.size(); i += 3)
            bytes.append(12, '\0').append(reinterpret_cast<const char*>(&corners[i]), 36).append(2, '\0');
        return bytes;
    }

    static double areaOf(const Mesh& mesh)
    {
        double area = 0;
        for (const glm::uvec3& t : mesh.triangles)
            area += glm::length(glm::cross(mesh.vertices[t.y] - mesh.vertices[t.x],
                                           mesh.vertices[t.z] - mesh.vertices[t.x])) /
                    2;
        return area;
    }

private slots:
    void bothKindsOfStlGiveTheSameTetrahedron()
    {
        const glm::vec3 o(0), x(1, 0, 0), y(0, 2, 0), z(0, 0, 3), nearlyX(1.000001, 0, 0);
        const std::vector corners{o, y, x, o, x, z, o, z, y, nearlyX, y, z};
        QString text = "SOLID vertex\r\n";
        for (size_t i = 0; i < corners.size(); ++i)
            text += QString::asprintf(
                "%sVERTEX %+e %e %e\r\n%s", i % 3 == 0 ? "FACET NORMAL 0 0 0\r\nOUTER LOOP\r\n" : "",
                corners[i].x, corners[i].y, corners[i].z, i % 3 == 2 ? "ENDLOOP\r\nENDFACET\r\n" : "");
        for (const QByteArray& bytes :
             {binaryStl(4, corners), binaryStl(0, corners), binaryStl(4, corners).append(228, 0),
              text.toUtf8() + "ENDSOLID",
              QByteArray(QStringEncoder(QStringConverter::Utf16,
                                        QStringConverter::Flag::WriteBom)(text + "ENDSOLID")),
              "\xEF\xBB\xBFsolid Teil Ü" + text.toLower().replace("\r\n", "\r\t").sliced(12).toUtf8() +
                  "endsolid\x1a"}) {
            const auto mesh = load(bytes, "StL");
            QCOMPARE(mesh->vertices.size(), 4U);
            QCOMPARE(mesh->assumptions, QStringList());
            COMPARE_RELATIVE(mesh->volume, 1.0, 1e-5);
        }
    }

    void anStlThatIsCutAnywhereIsRefused()
    {
        const QByteArray facet =
            "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
        const QByteArray solid = "solid a\n" + facet + facet + "endsolid";
        const std::vector<glm::vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0},
                                             {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
        const auto verifyRefused = [this](const QByteArray& bytes, qsizetype from) {
            for (qsizetype size = from; size < bytes.size(); ++size)
                VERIFY_CONTAINS(refusalOf([&] { load(bytes.first(size), "stl"); }), ".stl: ");
        };
        verifyRefused(solid, 1);
        verifyRefused(solid + '\n' + solid, solid.size() + 6);
        verifyRefused(binaryStl(2, corners), 1);
        verifyRefused(binaryStl(0, corners), 84 + 51);
    }

    void moreThanABinaryHeaderStatesIsToldOf()
    {
        const std::vector<glm::vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0},
                                             {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
        VERIFY_CONTAINS(load(binaryStl(1, corners), "stl")->assumptions.join(' '),
                        "goes on after the 1 triangles");
    }

    void anObjAsProgramsWriteItIsTheSameCube_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("replacement");
        QTest::newRow("CRLF") << "\n" << "\r\n";
        QTest::newRow("CR") << "\n" << "\r";
        QTest::newRow("tabs and indents") << "(^| )" << "\t ";
        QTest::newRow("empty lines and comments") << "\n" << " # a note \\\n\n";
        QTest::newRow("texture and normal") << "(-\\d)" << "\\1/1/1";
        QTest::newRow("normal alone") << "(-\\d)" << "\\1//1";
        QTest::newRow("colours") << "^(v .*)" << "\\1 0.5 0.25 1";
        QTest::newRow("weights") << "^(v .*)" << "\\1 1.0";
        QTest::newRow("exponents") << " 3" << " +.3E+001";
        QTest::newRow("groups and materials")
            << "^f" << "mtllib no such.mtl\no Körper 1\ng a b\nusemtl steel\ns off\nf";
        QTest::newRow("lines and points") << "^f" << "vt 0 0\nvn 0 0 1\nvp 0.5\nl 1 2\np 1\nf";
        QTest::newRow("continued lines") << " -" << " \\\n-";
    }

    void anObjAsProgramsWriteItIsTheSameCube()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, replacement);
        const QString clean = objBox({1, 1, 1}, {3, 3, 3});
        const QString text = QString(clean).replace(
            QRegularExpression(pattern, QRegularExpression::MultilineOption), replacement);
        QVERIFY(text != clean);
        const auto mesh = load(text.toUtf8(), "OBJ");
        QCOMPARE(mesh->triangles.size(), 12U);
        QCOMPARE(mesh->assumptions, QStringList());
        COMPARE_RELATIVE(mesh->volume, 8.0, 1e-6);
    }

    void zUpBecomesYUp()
    {
        const auto mesh = load(objBox({0, 1, 4}, {1, 3, 7}), "obj", UpAxis::Z);
        QCOMPARE(mesh->min, glm::dvec3(0, 4, -3));
        QCOMPARE(mesh->max, glm::dvec3(1, 7, -1));
        QCOMPARE(mesh->assumptions, QStringList());
    }

    void mapCoordinatesKeepTheirPrecision()
    {
        const glm::dvec3 corner(512345.678, 91.011, -4612345.121), sides(0.1, 0.02, 0.003);
        const auto cube = load(objBox(corner, corner + sides));
        QString text = "solid\n";
        std::vector<glm::vec3> rounded;
        for (const glm::uvec3& triangle : cube->triangles) {
            for (int i = 0; i < 3; ++i) {
                const glm::dvec3 vertex = cube->anchor + glm::dvec3(cube->vertices[triangle[i]]);
                text += QString::asprintf("vertex %.6f %.6f %.6f\n", vertex.x, -vertex.z, vertex.y);
                rounded.emplace_back(corner + 100.0 * glm::dvec3(cube->vertices[triangle[i]]));
            }
            text += "endloop\n";
        }
        for (const auto& mesh : {cube, load(text.toUtf8() + "endsolid", "stl", UpAxis::Z)}) {
            QCOMPARE(mesh->assumptions, QStringList());
            COMPARE_RELATIVE(mesh->volume, 6e-6, 1e-5);
            const auto grid = distanceGrid(mesh, 0.001, ThinParts::Keep, mesh->min, mesh->max);
            COMPARE_RELATIVE(grid->at(corner + sides / 2.0 + glm::dvec3(0, 0, 0.002)), 0.0005, 1e-3);
        }
        VERIFY_CONTAINS(load(binaryStl(12, rounded), "stl")->assumptions.join(' '),
                        "rounds its vertices to 0.5");
    }

    void partsThatTouchAreOneSolidWhicheverWayEachFaces()
    {
        // Cubes of a lattice touch by faces, edges and corners. The middle one would be a cavity or not by
        // how it faces, so it is left out, and is one if the six round it are there.
        QRandomGenerator random(3);
        for (int round = 0; round < 200; ++round) {
            QByteArray text;
            std::vector<bool> isThere;
            const auto cornerOf = [](size_t i) { return glm::dvec3(i % 3, i / 3 % 3, i / 9); };
            for (size_t i = 0; i < 27; ++i) {
                isThere.push_back(i == 0 || (i != 13 && random.bounded(5) <= round % 5));
                if (isThere.back())
                    text += objBox(cornerOf(i), cornerOf(i) + 1.0, random.bounded(2) == 0);
            }
            const auto mesh = load(text);
            QCOMPARE(mesh->openEdges, 0);
            COMPARE_RELATIVE(mesh->volume, double(std::ranges::count(isThere, true)), 1e-9);
            const auto grid = distanceGrid(mesh, 0.5, ThinParts::Keep, mesh->min, mesh->max);
            for (size_t i = 0; i < isThere.size(); ++i)
                QCOMPARE(grid->at(cornerOf(i) + 0.5) < 0, isThere[i]);
        }
    }

    void aConcaveFaceOverSeveralLinesKeepsItsArea()
    {
        const auto mesh =
            load("\xEF\xBB\xBFv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0 # L\nf 1 2 3 \\\r\n4 5 6");
        QCOMPARE(areaOf(*mesh), 3.0);
    }

    void aSpiralFaceKeepsItsArea()
    {
        // Out along r = θ + 4 and back along r = θ + 1, which encloses ∫ 3(θ + 2.5) dθ.
        constexpr int kSteps = 400;
        constexpr double kEnd = 6 * std::numbers::pi;
        QString text, face = "f";
        for (int i = 0; i < 2 * (kSteps + 1); ++i) {
            const double angle = kEnd * (i <= kSteps ? i : 2 * kSteps + 1 - i) / kSteps;
            const double radius = angle + (i <= kSteps ? 4 : 1);
            text += QString("v %1 %2 0\n").arg(radius * std::cos(angle)).arg(radius * std::sin(angle));
            face += ' ' + QString::number(i + 1);
        }
        COMPARE_RELATIVE(areaOf(*load((text + face).toUtf8())), 1.5 * kEnd * kEnd + 7.5 * kEnd, 1e-3);
    }

    void saysWhatItAssumed_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<double>("volume");
        QTest::addColumn<QString>("said");
        const auto cube = [](double min, double max, bool insideOut) {
            return objBox(glm::dvec3(min), glm::dvec3(max), insideOut);
        };
        QTest::newRow("inside out") << cube(0, 2, true) << 8.0 << ".obj is inside out";
        QTest::newRow("one of two inside out")
            << cube(0, 2, false) + cube(3, 4, true) << 9.0 << "in 1 of its parts";
        QTest::newRow("hollow") << cube(0, 3, false) + cube(1, 2, true) << 26.0 << "cavity";
        QTest::newRow("hollow and inside out") << cube(1, 2, false) + cube(0, 3, true) << 26.0 << "cavity";
        QTest::newRow("one face turned") << cube(0, 2, false).replace("f -8 -4 -2 -6", "f -6 -2 -4 -8") << 8.0
                                         << "against their neighbours (2)";
        QTest::newRow("a curved surface") << cube(0, 2, false) + "surf 0 1 0 1 1 2 3 4\n"
                                          << 8.0 << "curved surfaces";
        QTest::newRow("no lid") << objBox({0, 0, 0}, {1, 1, 6}, false, 5) << 5.0 << "4 open edges";
    }

    void saysWhatItAssumed()
    {
        QFETCH(QByteArray, text);
        QFETCH(double, volume);
        QFETCH(QString, said);
        const auto mesh = load(text);
        COMPARE_RELATIVE(mesh->volume, volume, 1e-9);
        VERIFY_CONTAINS(mesh->assumptions.join(' '), said);
    }

    void refusesBadFiles_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QString>("said");
        const std::vector<glm::vec3> triangle{{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}};
        QTest::newRow("empty") << QByteArray() << "stl" << ".stl: is empty";
        QTest::newRow("another format") << QByteArray("ply") << "ply" << ".obj or .stl";
        QTest::newRow("prose") << QByteArray("Dear reader") << "stl" << "no triangles";
        QTest::newRow("points") << QByteArray("v 1 2 3\n") << "obj" << "no triangles";
        QTest::newRow("a word") << QByteArray("v 1 2 3\nv 1 nan 3\n") << "obj" << ".obj: line 2: a vertex";
        QTest::newRow("commas") << QByteArray("v 1,5 2,5 3,5\n") << "obj" << "decimal points";
        QTest::newRow("Fortran's exponent") << QByteArray("v 1.5D+02 2 3\n") << "obj" << "\"1.5D+02 2 3\"";
        QTest::newRow("too large") << QByteArray("v 1e99 2 3\n") << "obj" << "line 1: a vertex";
        QTest::newRow("no such vertex")
            << QByteArray("v 1 2 3\n\nf 1 2 9\n") << "obj" << "line 3: a face names vertex 2";
        QTest::newRow("cut text") << QByteArray("solid\nouter loop\nvertex 1 2") << "stl" << "line 3";
        QTest::newRow("cut binary") << binaryStl(900, triangle) << "stl"
                                    << "states 900 triangles, but it holds 1";
        QTest::newRow("not finite") << binaryStl(1, triangle) << "stl" << "triangle 1";
    }

    void refusesBadFiles()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, suffix);
        QFETCH(QString, said);
        VERIFY_CONTAINS(refusalOf([&] { load(bytes, suffix); }), said);
    }

    void refusesFilesPastTheLimits()
    {
        const QString path = m_folder.filePath("huge.stl");
        writeFile(path, binaryStl(kMaxMeshTriangles + 1, {}));
        QVERIFY(QFile::resize(path, 84 + 50 * (kMaxMeshTriangles + 1)));
        VERIFY_CONTAINS(refusalOf([&] { loadMesh(path, UpAxis::Y); }), "limit of 5,000,000 triangles");
        QVERIFY(QFile::resize(path, kMaxMeshBytes + 1));
        VERIFY_CONTAINS(refusalOf([&] { loadMesh(path, UpAxis::Y); }), "larger than the limit");
        // The quick count finds it, before the parser would stop at the missing vertices.
        const QByteArray face = "\nf" + QByteArray(" 1").repeated(1002);
        VERIFY_CONTAINS(refusalOf([&] { load(face.repeated(5500)); }), "limit of 5,000,000 triangles");
    }

    void readsAFileAgainOnlyWhenItChanges()
    {
        const QString path = m_folder.filePath("edited.obj");
        writeFile(path, objBox({0, 0, 0}, {1, 1, 1}));
        const auto first = loadMesh(path, UpAxis::Y);
        QCOMPARE(loadMesh(path, UpAxis::Y), first);
        writeFile(path, objBox({0, 0, 0}, {10, 1, 1}));
        QCOMPARE(loadMesh(path, UpAxis::Y)->max.x, 10.0);
    }
};

QTEST_GUILESS_MAIN(MeshTest)
#include "mesh_test.moc"
