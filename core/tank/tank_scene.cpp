#include "core/tank/tank_scene.h"

#include "core/angles.h"
#include "core/error.h"
#include "core/tank/shape_fields.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

constexpr qsizetype kMaxLiquids = 1000;
constexpr qsizetype kMaxProbes = 1000;
/// The grid keeps a byte for the nearest solid, and the wave paddle is up to two more.
constexpr size_t kMaxSolids = 254;
constexpr qsizetype kMaxObstacles = 200;
constexpr qsizetype kMaxOpenings = 50;

/// The fields that are not a shape's own.
struct Extras
{
    QString name;
    glm::dvec3 velocity;
};

struct ItemTables
{
    KnobTable<Extras> name;
    KnobTable<Extras> liquid;
    KnobTable<Extras> inflow;
    KnobTable<Motion> motion;
    KnobTable<Period> period;

    ItemTables()
    {
        name.add(&Extras::name, "name", "Name", "").help("Messages and probes refer to it by this.");
        liquid.add(&Extras::velocity, "velocity", "Velocity", {0, 0, 0})
            .unit("m/s")
            .limits(-1e4, 1e4)
            .help("At the start.");
        inflow.add(&Extras::velocity, "velocity", "Velocity", {0, -1, 0})
            .unit("m/s")
            .limits(-1e4, 1e4)
            .required()
            .help("Water leaves the shape at this velocity.");
        motion.group("Motion");
        motion.add(&Motion::velocity, "velocity", "Towing", {0, 0, 0})
            .unit("m/s")
            .limits(-1e4, 1e4)
            .help("A steady velocity.");
        motion.add(&Motion::swing, "swing", "Swing", {0, 0, 0})
            .unit("m")
            .limits(-kMaxCoordinate, kMaxCoordinate)
            .help("It moves by this times sin(2π·frequency·t).");
        motion.add(&Motion::frequency, "frequency", "Frequency", 1)
            .unit("Hz")
            .limits(0, 1e4)
            .slider(0, 5)
            .help("Of the swing.");
        motion.add(&Motion::spin, "spin", "Spin", {0, 0, 0})
            .unit("°/s")
            .limits(-1e6, 1e6)
            .help("It turns about its middle, with this vector as its axis and its rate.");
        motion.add(&Motion::path, "path", "Path", "")
            .file()
            .help("A CSV file of time_s and any of x_m, y_m, z_m, rx_deg, ry_deg and rz_deg, which it "
                  "follows.");
        motion.add(&Motion::pivot, "pivot", "Pivot", {})
            .unit("m")
            .limits(-kMaxCoordinate, kMaxCoordinate)
            .whenLeftOut("its middle")
            .help("The point that the path turns it about.");
        period.group("Timing");
        period.add(&Period::start, "start", "Start", 0)
            .unit("s")
            .limits(0, 1e7)
            .slider(0, 20)
            .help("When it sets to work.");
        period.add(&Period::stop, "stop", "Stop", 0)
            .unit("s")
            .limits(0, 1e7)
            .slider(0, 20)
            .zeroIs("never")
            .help("When it stops. 0 is never.");
    }
};

const ItemTables& itemTables()
{
    static const ItemTables tables;
    return tables;
}

Period readPeriod(const Values& item)
{
    const Period period = itemTables().period.read(item);
    if (period.stop > 0 && period.stop <= period.start)
        throw badInput(R"("stop" is not after "start". Make it later, or 0 for never.)");
    return period;
}

template <typename Read>
auto readList(const Scene& scene, const QString& list, const Read& read)
{
    std::vector<decltype(read(Values()))> items;
    for (const Values& item : scene.value(list))
        items.push_back(within(itemLabel(list, items.size(), {}), [&] { return read(item); }));
    return items;
}

} // namespace

bool Obstacle::moves() const
{
    return path.isGiven() ||
           glm::length(motion.velocity) + glm::length(motion.swing) + glm::length(motion.spin) > 0;
}

Shape Obstacle::at(double seconds) const
{
    const double t = period.elapsed(seconds);
    Shape moved = shape;
    moved.center += motion.velocity * t + motion.swing * std::sin(kFullTurn * motion.frequency * t);
    moved.turn = turnAbout(glm::radians(motion.spin) * t) * shape.turn;
    if (path.isGiven()) {
        const glm::dmat3 turn = path.turnAt(t);
        moved.center += path.shiftAt(t) + (turn - glm::dmat3(1)) * (shape.center - pivot());
        moved.turn = turn * moved.turn;
    }
    return moved;
}

std::vector<ItemList> sceneLists()
{
    const ItemTables& t = itemTables();
    return {
        {"liquid", "shape", shapeKinds(t.name.knobs(), t.liquid.knobs()), kMaxLiquids},
        {"obstacles", "shape", obstacleKinds(t.name.knobs(), joinKnobs(t.motion, t.period)), kMaxObstacles},
        bodyList(),
        lineList(),
        {"inflows", "shape", shapeKinds(t.name.knobs(), joinKnobs(t.inflow, t.period)), kMaxOpenings},
        {"drains", "shape", shapeKinds(t.name.knobs(), t.period.knobs()), kMaxOpenings},
        {"probes", "kind", probeItemKinds(), kMaxProbes},
    };
}

TankScene readScene(const Scene& scene, double tankWidth)
{
    const ItemTables& t = itemTables();
    const auto opening = [&](const Values& item) {
        return Opening{t.name.read(item).name, readShape(item, tankWidth), t.liquid.read(item).velocity,
                       readPeriod(item)};
    };
    TankScene result;
    result.liquid = readList(scene, "liquid", [&](const Values& item) {
        return Liquid{readShape(item, tankWidth), t.liquid.read(item).velocity};
    });
    result.obstacles = readList(scene, "obstacles", [&](const Values& item) {
        const Motion motion = t.motion.read(item);
        return Obstacle{t.name.read(item).name, readShape(item, tankWidth), motion, readPeriod(item),
                        MotionTable("path", motion.path)};
    });
    result.inflows = readList(scene, "inflows", opening);
    result.drains = readList(scene, "drains", opening);
    result.bodies = readList(scene, "bodies", [&](const Values& item) { return readBody(item, tankWidth); });
    result.lines =
        readList(scene, "lines", [&](const Values& item) { return readLine(item, result.bodies); });
    if (const size_t solids = result.obstacles.size() + result.bodies.size() + result.inflows.size();
        solids > kMaxSolids)
        throw badInput(
            QString("scene.obstacles, scene.bodies and scene.inflows have %1 items together, and the limit "
                    "is %2. Remove some, or join obstacles into one mesh.")
                .arg(solids)
                .arg(kMaxSolids));
    QStringList obstacles;
    for (const Obstacle& obstacle : result.obstacles)
        obstacles.append(obstacle.name);
    std::ranges::transform(result.bodies, std::back_inserter(obstacles), &FreeBody::name);
    result.probes = readList(scene, "probes", [&](const Values& item) { return readProbe(item, obstacles); });
    return result;
}

Scene physicalPartOf(Scene scene)
{
    scene.remove("probes");
    const QList<Values> bodies = scene.value("bodies");
    const auto nameOf = [](const Values& body) { return body.value("name"); };
    if (scene.contains("lines"))
        for (Values& line : scene["lines"])
            line["body"] = double(std::ranges::find(bodies, line.value("body"), nameOf) - bodies.begin());
    for (QList<Values>& items : scene)
        for (Values& item : items)
            item.remove("name");
    return scene;
}

QString itemLabel(const QString& list, size_t index, const QString& name)
{
    return QString("scene.%1[%2]").arg(list).arg(index) + (name.isEmpty() ? "" : " (\"" + name + "\")");
}

} // namespace meniscus::tank
