// Builds the tank's scenes from numbers, which a test draws from a seed so that it covers a kind of scene.
#pragma once

#include <QStringList>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <random>

namespace meniscus::test {

/// Gives a data-driven test the column "seed", with the seeds from 1 to `count`. The slow checks take four
/// times as many.
void addSeeds(int count);

/// The same for thick solids, and half as many for thin ones, as the column "isThin" says.
void addSeedsOfBothWalls(int count);
/// The same, but only the slow checks take the thin ones.
void addSeedsOfBothWallsIfLong(int count);

/// Whether the slow checks are running.
bool isLongRun();

/// The numbers of the present row's seed, which are the same on any platform.
class Draw
{
public:
    Draw();
    double operator()(double low, double high);

private:
    std::mt19937 m_engine;
};

/// Each item is a JSON object. `more`, wherever it stands below, has further fields of one.
struct SceneLists
{
    QStringList liquid = {};
    QStringList obstacles = {};
    QStringList inflows = {};
    QStringList drains = {};
    QStringList probes = {};
    QStringList bodies = {};
    QStringList lines = {};

    /// As tankPreset() takes it.
    QString text() const;
};

QString vectorField(const char* name, const glm::dvec3& vector);

QString numberField(const char* name, double number);
/// The fields that make a shape a body, and then those `more`.
QStringList asBody(double density, const QStringList& more = {}, const QString& name = "it");

QString box(const glm::dvec3& min, const glm::dvec3& max, const QStringList& more = {});
QString ball(const glm::dvec3& center, double radius, const QStringList& more = {});

/// A box and a cylinder that reach right through the tank along z. The box is turned about its middle.
QString slab(const glm::dvec2& min, const glm::dvec2& max, const QStringList& more = {});
QString turnedSlab(const glm::dvec2& middle, const glm::dvec2& size, double degrees, QStringList more = {});
QString rod(const glm::dvec2& center, double radius, const QStringList& more = {});

QString prism(const std::vector<glm::dvec2>& corners, const QStringList& more = {});

/// A mesh from OBJ text, whose file lasts as long as the program.
QString meshOf(const QByteArray& obj, const QStringList& more = {});

/// The OBJ text of a ring's part between two angles in degrees, through the tank along z.
QByteArray objArc(const glm::dvec2& center, double inner, double outer, double from, double to);

/// The OBJ text of a sheet through these points, and through the tank along z. With `isSolid` they are the
/// outline of a prism, which must be convex.
QByteArray objOutline(const std::vector<glm::dvec2>& points, bool isSolid = false);

/// The points of an arc between two angles in degrees.
std::vector<glm::dvec2> arcPoints(const glm::dvec2& center, double radius, double from, double to);

/// The OBJ text of a surface round the y axis, through points that are a radius and a height each.
QByteArray objTurned(const std::vector<glm::dvec2>& profile, int sides = 48);

QString probe(const char* name, const char* kind, const glm::dvec3& at);

/// The field that names an obstacle "it", and a probe "it" of the force on it. The tank's own is "tank".
inline const QString kNamedIt = R"("name": "it")";
inline const QString kForceOnIt = R"({"name": "it", "kind": "force", "obstacle": "it"})";
inline const QString kForceOnTank = R"({"name": "tank", "kind": "force"})";

/// A further knob for sized().
inline const QString kWeightless = R"(, "physics.gravity": [0, 0, 0])";

} // namespace meniscus::test

#define SKIP_UNLESS_LONG()                                                                                   \
    if (!meniscus::test::isLongRun())                                                                        \
    QSKIP("It is one of the slow checks.")
