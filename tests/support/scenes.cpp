#include "tests/support/scenes.h"

#include "core/files.h"
#include "tests/support/tank_rig.h"

#include <QTemporaryDir>
#include <QTest>

#include <glm/trigonometric.hpp>

namespace meniscus::test {
namespace {

/// Half the length of what reaches through a tank, in metres.
constexpr double kThrough = 0.5;

QString shapeText(const char* shape, const QStringList& fields)
{
    return QString(R"({"shape": "%1", %2})").arg(shape, fields.join(", "));
}

QString radiusField(double radius)
{
    return R"("radius": )" + toText(radius);
}

uint presentSeed()
{
    QFETCH(uint, seed);
    return seed;
}

int seedsFor(int count)
{
    return count * (isLongRun() ? 4 : 1);
}

void addWallRows(int thick, int thin)
{
    QTest::addColumn<uint>("seed");
    QTest::addColumn<bool>("isThin");
    for (int seed = 1; seed <= seedsFor(thick); ++seed)
        QTest::addRow("seed %d", seed) << uint(seed) << false;
    for (int seed = 1; seed <= seedsFor(thin); ++seed)
        QTest::addRow("thin, seed %d", seed) << uint(seed) << true;
}

} // namespace

bool isLongRun()
{
    return qEnvironmentVariableIsSet("MENISCUS_LONG");
}

void addSeeds(int count)
{
    QTest::addColumn<uint>("seed");
    for (int seed = 1; seed <= seedsFor(count); ++seed)
        QTest::addRow("seed %d", seed) << uint(seed);
}

void addSeedsOfBothWalls(int count)
{
    addWallRows(count, (count + 1) / 2);
}

void addSeedsOfBothWallsIfLong(int count)
{
    addWallRows(count, isLongRun() ? (count + 1) / 2 : 0);
}

Draw::Draw() : m_engine(presentSeed()) {}

double Draw::operator()(double low, double high)
{
    return std::lerp(low, high, double(m_engine()) / double(std::mt19937::max()));
}

QString SceneLists::text() const
{
    return QString(
               R"("liquid": [%1], "obstacles": [%2], "inflows": [%3], "drains": [%4], "probes": [%5], "bodies": [%6], "lines": [%7])")
        .arg(liquid.join(','), obstacles.join(','), inflows.join(','), drains.join(','), probes.join(','),
             bodies.join(','), lines.join(','));
}

QString vectorField(const char* name, const glm::dvec3& vector)
{
    return QString(R"("%1": %2)").arg(name, listText(vector));
}

QString numberField(const char* name, double number)
{
    return QString(R"("%1": %2)").arg(name, toText(number));
}

QStringList asBody(double density, const QStringList& more, const QString& name)
{
    return QStringList{QString(R"("name": "%1")").arg(name), numberField("density", density)} + more;
}

QString box(const glm::dvec3& min, const glm::dvec3& max, const QStringList& more)
{
    return shapeText("box", QStringList{vectorField("min", min), vectorField("max", max)} + more);
}

QString ball(const glm::dvec3& center, double radius, const QStringList& more)
{
    return shapeText("sphere", QStringList{vectorField("center", center), radiusField(radius)} + more);
}

QString slab(const glm::dvec2& min, const glm::dvec2& max, const QStringList& more)
{
    return box({min, -kThrough}, {max, kThrough}, more);
}

QString turnedSlab(const glm::dvec2& middle, const glm::dvec2& size, double degrees, QStringList more)
{
    return slab(middle - size / 2.0, middle + size / 2.0, more << vectorField("rotation", {0, 0, degrees}));
}

QString rod(const glm::dvec2& center, double radius, const QStringList& more)
{
    const QStringList fields{vectorField("from", {center, -kThrough}), vectorField("to", {center, kThrough}),
                             radiusField(radius)};
    return shapeText("cylinder", fields + more);
}

QString prism(const std::vector<glm::dvec2>& corners, const QStringList& more)
{
    PointList points;
    for (const glm::dvec2& corner : corners)
        points.emplaceBack(QList<double>{corner.x, corner.y});
    return shapeText("prism", QStringList(R"("profile": )" + toText(points)) + more);
}

QString meshOf(const QByteArray& obj, const QStringList& more)
{
    static const QTemporaryDir folder;
    const QString path = folder.filePath(QString::number(qHash(obj)) + ".obj");
    writeFile(path, obj);
    return shapeText("mesh", QStringList{QString(R"("file": "%1")").arg(path)} + more);
}

QByteArray objArc(const glm::dvec2& center, double inner, double outer, double from, double to)
{
    constexpr int kPieces = 120;
    constexpr double kDepth = 0.06;
    QString text;
    for (int i = 0; i <= kPieces; ++i) {
        const double angle = glm::radians(std::lerp(from, to, double(i) / kPieces));
        for (const auto& [radius, z] :
             {std::pair(inner, -kDepth), {outer, -kDepth}, {outer, kDepth}, {inner, kDepth}}) {
            const glm::dvec2 point = center + radius * glm::dvec2(std::cos(angle), std::sin(angle));
            text += QString("v %1 %2 %3\n").arg(point.x, 0, 'f', 7).arg(point.y, 0, 'f', 7).arg(z);
        }
        for (int side = 0; side < 4 && i > 0; ++side) {
            const int next = (side + 1) % 4;
            text += QString("f %1 %2 %3 %4\n").arg(side - 8).arg(side - 4).arg(next - 4).arg(next - 8);
        }
    }
    return (to - from < 360 ? text + "f 1 2 3 4\nf -1 -2 -3 -4\n" : text).toUtf8();
}

QByteArray objOutline(const std::vector<glm::dvec2>& points, bool isSolid)
{
    const auto count = int(points.size());
    QString text, near = "f", far;
    for (const glm::dvec2& point : points)
        text += QString("v %1 %2 -0.1\nv %1 %2 0.2\n").arg(point.x, 0, 'g', 9).arg(point.y, 0, 'g', 9);
    for (int i = 0; i < count; ++i) {
        const int own = 2 * i + 1, next = 2 * ((i + 1) % count) + 1;
        if (isSolid || i + 1 < count)
            text += QString("f %1 %2 %3 %4\n").arg(own).arg(next).arg(next + 1).arg(own + 1);
        near += ' ' + QString::number(own + 1);
        far.prepend(' ' + QString::number(own));
    }
    return (isSolid ? text + near + "\nf" + far + '\n' : text).toUtf8();
}

std::vector<glm::dvec2> arcPoints(const glm::dvec2& center, double radius, double from, double to)
{
    const auto sides = int(std::ceil((to - from) / 4));
    std::vector<glm::dvec2> points;
    for (int i = 0; i <= sides; ++i) {
        const double angle = glm::radians(from + (to - from) * i / sides);
        points.push_back(center + radius * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    return points;
}

QByteArray objTurned(const std::vector<glm::dvec2>& profile, int sides)
{
    const auto count = int(profile.size());
    QString text;
    for (int side = 0; side < sides; ++side) {
        const double angle = glm::radians(360.0 * side / sides);
        for (const glm::dvec2& point : profile)
            text += QString("v %1 %2 %3\n")
                        .arg(point.x * std::sin(angle))
                        .arg(point.y)
                        .arg(point.x * std::cos(angle));
    }
    for (int side = 0; side < sides; ++side) {
        for (int i = 1; i < count; ++i) {
            const int own = side * count + i, next = (side + 1) % sides * count + i;
            text += QString("f %1 %2 %3 %4\n").arg(own).arg(next).arg(next + 1).arg(own + 1);
        }
    }
    return text.toUtf8();
}

QString probe(const char* name, const char* kind, const glm::dvec3& at)
{
    return QString(R"({"name": "%1", "kind": "%2", %3})").arg(name, kind, vectorField("at", at));
}

} // namespace meniscus::test
