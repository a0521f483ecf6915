#include "core/tank/bodies.h"

#include "core/mesh/distance_grid.h"
#include "core/model/state_stream.h"
#include "core/tank/substeps.h"

#include <glm/glm.hpp>

#include <numbers>

namespace meniscus::tank {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
/// Any thinner, and the scatter would carry density from one side to the other.
constexpr double kLeastThicknessCells = 1.5;
constexpr double kPastWallCells = 3;
constexpr double kPaddleRampPeriods = 2;
/// Velocities are taken over this share of a step, which is far more than the clock's rounding.
constexpr double kMomentSteps = 1e-2;

double sumOf(const glm::dvec3& vector)
{
    return vector.x + vector.y + vector.z;
}

/// The turn that leads from one to the other, as a vector along its axis. It must be under a half turn.
glm::dvec3 turnBetween(const glm::dmat3& from, const glm::dmat3& to)
{
    glm::dvec3 sine(0);
    for (int axis = 0; axis < 3; ++axis)
        sine += glm::cross(from[axis], to[axis]) / 2.0;
    const double size = glm::length(sine);
    return size < 1e-12 ? glm::dvec3(0) : sine * (std::asin(std::min(size, 1.0)) / size);
}

double spinSpeed(const Obstacle& obstacle)
{
    // Only what lies off the axis moves, so a long shaft is no faster than a short one.
    const glm::dvec3 spin = glm::radians(obstacle.motion.spin);
    double speed = 0;
    for (int axis = 0; axis < 3; ++axis)
        speed += std::pow(
            glm::length(glm::cross(spin, obstacle.shape.turn[axis])) * obstacle.shape.halfSize[axis], 2);
    return std::sqrt(speed);
}

} // namespace

Shape thickened(const Obstacle& obstacle, double cellSize)
{
    Shape shape = obstacle.shape;
    const glm::dvec3 half = shape.halfSize;
    const int thin = half.y <= std::min(half.x, half.z) ? 1 : half.x <= half.z ? 0 : 2;
    const bool isPlate =
        std::min(half[(thin + 1) % 3], half[(thin + 2) % 3]) > std::max(half[thin], 0.5 * cellSize);
    if (!isPlate || (shape.kind != Shape::Kind::Box && (shape.kind != Shape::Kind::Cylinder || thin != 1)))
        return shape;
    // A slanted plate must be as thick as a cell is wide in the direction of its normal.
    const double slant =
        obstacle.motion.spin == glm::dvec3(0) ? sumOf(glm::abs(shape.turn[thin])) : std::numbers::sqrt3;
    shape.halfSize[thin] = std::max(half[thin], std::max(1.01 * slant, kLeastThicknessCells) * cellSize / 2);
    return shape;
}

Bodies::Bodies(const Setup& setup) : m_setup(setup), m_hasPaddle(setup.settings.waveStrength > 0)
{
    m_drive.lags.resize(setup.scene.obstacles.size(), glm::dvec3(0));
    m_solids = solidsAt(0, m_drive);
    for (const Shape& solid : m_solids)
        addMeshDistances(solid);
    for (const Opening& drain : setup.scene.drains)
        addMeshDistances(drain.shape);
    advance(0, 0, false);
}

void Bodies::advance(double seconds, double dt, bool mayEmit)
{
    const std::vector<Shape> obstaclesBefore = obstaclesAt(seconds, m_drive);
    std::vector<Shape> before = solidsAt(seconds, m_drive);
    m_drive = driveAfter(dt);
    const std::vector<Shape> gridHas = std::exchange(m_solids, solidsAt(seconds + dt, m_drive));
    const std::vector<Shape> obstacles = obstaclesAt(seconds + dt, m_drive);
    // Both poses must be of one form, even where a box has just left a wall.
    for (size_t i = 0; i < obstacles.size(); ++i)
        before[i].center = m_solids[i].center - (obstacles[i].center - obstaclesBefore[i].center);

    const std::vector<Body> listed = std::exchange(m_list, {});
    for (size_t i = 0; i < m_solids.size(); ++i)
        m_list.push_back(describe(before[i], m_solids[i]));
    describeMotions(seconds + dt, mayEmit);

    const auto motionOf = [](const Body& body) { return std::array{body.velocity, body.spin, body.jet}; };
    m_swept = {glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (size_t i = 0; i < m_solids.size(); ++i)
        if (gridHas[i].center != m_solids[i].center || gridHas[i].turn != m_solids[i].turn ||
            listed.empty() || motionOf(listed[i]) != motionOf(m_list[i]))
            for (const Box& box : {bounds(gridHas[i]), bounds(m_solids[i])})
                m_swept = {glm::min(m_swept.min, box.min), glm::max(m_swept.max, box.max)};

    for (const Opening& drain : m_setup.scene.drains)
        if (drain.period.elapsed(seconds + dt) > drain.period.elapsed(seconds))
            m_list.push_back(describe(drain.shape, drain.shape));
}

/// Gives the solids the velocities that they have just after `seconds`, so that the water knows of a sudden
/// start before it is hit.
void Bodies::describeMotions(double seconds, bool mayEmit)
{
    const double cell = m_setup.settings.cellSize;
    const double moment = kMomentSteps * m_setup.settings.step;
    const Drive soon = driveAfter(moment);
    const std::vector<Shape> from = obstaclesAt(seconds, m_drive);
    const std::vector<Shape> to = obstaclesAt(seconds + moment, soon);
    for (size_t i = 0; i < from.size(); ++i) {
        m_list[i].pivot = vec4(from[i].center / cell, 0);
        m_list[i].velocity = vec4((to[i].center - from[i].center) / moment, 0);
        m_list[i].spin = vec4(turnBetween(from[i].turn, to[i].turn) * cell / moment, 0);
    }
    if (m_hasPaddle)
        m_list[from.size()].velocity.x = float((soon.paddlePlace() - m_drive.paddlePlace()) / moment);
    const std::vector<Opening>& inflows = m_setup.scene.inflows;
    for (size_t i = 0; i < inflows.size() && mayEmit; ++i) {
        const Period& period = inflows[i].period;
        if (period.elapsed(seconds + moment) - period.elapsed(seconds) > moment / 2)
            m_list[m_list.size() - inflows.size() + i].jet = vec4(inflows[i].velocity, 0);
    }
    for (Body& body : m_list)
        body.velocity.w = body.velocity != vec4(0) || body.spin != vec4(0) || body.jet != vec4(0);
}

Bodies::Drive Bodies::driveAfter(double dt) const
{
    const Settings& settings = m_setup.settings;
    Drive drive = m_drive;
    const double ramp = std::max(settings.waveStrength, drive.paddleAmplitude) * settings.waveFrequency /
                        kPaddleRampPeriods * dt;
    drive.paddleAmplitude += std::clamp(settings.waveStrength - drive.paddleAmplitude, -ramp, ramp);
    drive.paddleAngle += kTurn * settings.waveFrequency * dt;
    for (glm::dvec3& lag : drive.lags)
        lag *= std::max(1 - glideSpeed() * dt / std::max(glm::length(lag), 1e-30), 0.0);
    return drive;
}

void Bodies::followEdit(const TankScene& before, double seconds)
{
    for (size_t i = 0; i < m_drive.lags.size(); ++i)
        m_drive.lags[i] +=
            before.obstacles[i].at(seconds).center - m_setup.scene.obstacles[i].at(seconds).center;
}

std::vector<Shape> Bodies::visible(double seconds) const
{
    std::vector<Shape> shapes = obstaclesAt(seconds, m_drive);
    if (m_hasPaddle) {
        const glm::dvec3 extent = m_setup.extent();
        shapes.push_back(boxShape(
            {{m_drive.paddlePlace() - 0.03 * extent.y, 0, 0}, {m_drive.paddlePlace(), extent.y, extent.z}}));
    }
    return shapes;
}

std::vector<Body> Bodies::drawn(double seconds) const
{
    std::vector<Body> list;
    for (const Shape& shape : visible(seconds))
        list.push_back(describe(shape, shape));
    for (const Opening& inflow : m_setup.scene.inflows)
        list.push_back(describe(inflow.shape, inflow.shape));
    return list;
}

double Bodies::topSpeed() const
{
    const Settings& settings = m_setup.settings;
    double top = kTurn * settings.waveFrequency * std::max(m_drive.paddleAmplitude, settings.waveStrength);
    for (size_t i = 0; i < m_drive.lags.size(); ++i) {
        const Obstacle& obstacle = m_setup.scene.obstacles[i];
        const Motion& motion = obstacle.motion;
        top = std::max(top, glm::length(motion.velocity) +
                                kTurn * motion.frequency * glm::length(motion.swing) + spinSpeed(obstacle) +
                                (m_drive.lags[i] == glm::dvec3(0) ? 0 : glideSpeed()));
    }
    for (const Opening& inflow : m_setup.scene.inflows)
        top = std::max(top, glm::length(inflow.velocity));
    return top;
}

void Bodies::save(QDataStream& stream) const
{
    stream << m_drive.paddleAmplitude << m_drive.paddleAngle;
    for (const glm::dvec3& lag : m_drive.lags)
        stream << lag.x << lag.y << lag.z;
}

void Bodies::restore(QDataStream& stream, double seconds)
{
    double amplitude = 0;
    double angle = 0;
    std::vector<glm::dvec3> lags(m_drive.lags.size());
    stream >> amplitude >> angle;
    for (glm::dvec3& lag : lags) {
        stream >> lag.x >> lag.y >> lag.z;
        expect(stream, isPlausible(glm::length(lag)));
    }
    if (!expect(stream, amplitude >= 0 && isPlausible(amplitude) && isPlausible(angle)))
        return;
    m_drive = {amplitude, angle, std::move(lags)};
    advance(seconds, 0, false);
}

std::vector<Shape> Bodies::obstaclesAt(double seconds, const Drive& drive) const
{
    std::vector<Shape> shapes;
    for (const Obstacle& obstacle : m_setup.scene.obstacles) {
        shapes.push_back(obstacle.at(seconds));
        shapes.back().center += drive.lags[shapes.size() - 1];
    }
    return shapes;
}

std::vector<Shape> Bodies::solidsAt(double seconds, const Drive& drive) const
{
    const double cell = m_setup.settings.cellSize;
    std::vector<Shape> solids = obstaclesAt(seconds, drive);
    for (size_t i = 0; i < solids.size(); ++i) {
        const Obstacle& obstacle = m_setup.scene.obstacles[i];
        solids[i].halfSize = thickened(obstacle, cell).halfSize;
        solids[i] = reachingPastWalls(solids[i], obstacle);
    }
    if (m_hasPaddle) {
        const glm::dvec3 past(kPastWallCells * cell);
        const glm::dvec3 extent = m_setup.extent();
        solids.push_back(boxShape({glm::dvec3(drive.paddlePlace() - extent.x, 0, 0) - past,
                                   {drive.paddlePlace(), extent.y + past.y, extent.z + past.z}}));
    }
    for (const Opening& inflow : m_setup.scene.inflows)
        solids.push_back(reachingPastWalls(inflow.shape, {}));
    return solids;
}

/// A flat side that lies on a wall goes on through it. That closes the gap which rounding the tank may have
/// opened, and makes the nearest way out of the solid a way into the tank.
Shape Bodies::reachingPastWalls(Shape shape, const Obstacle& obstacle) const
{
    const double cell = m_setup.settings.cellSize;
    const glm::dvec3 extent = m_setup.extent();
    const glm::dvec3 farWall = glm::min(extent, m_setup.settings.size);
    for (int own = 0; own < 3; ++own) {
        if (shape.kind != Shape::Kind::Box && (shape.kind != Shape::Kind::Cylinder || own != 1))
            continue;
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(shape.turn[own][axis]) < 1 - 1e-9 ||
                glm::cross(obstacle.motion.spin, glm::dmat3(1)[axis]) != glm::dvec3(0))
                continue;
            double low = shape.center[axis] - shape.halfSize[own];
            double high = shape.center[axis] + shape.halfSize[own];
            if (low < 1e-3 * cell && high >= 0)
                low = std::min(low, -kPastWallCells * cell);
            if (high > farWall[axis] - 1e-3 * cell && low <= extent[axis])
                high = std::max(high, extent[axis] + kPastWallCells * cell);
            shape.center[axis] = (low + high) / 2;
            shape.halfSize[own] = (high - low) / 2;
        }
    }
    return shape;
}

Body Bodies::describe(const Shape& before, const Shape& after) const
{
    const double cell = m_setup.settings.cellSize;
    const auto poseOf = [&](const Shape& shape) {
        return Pose{{vec4(shape.turn[0], 0), vec4(shape.turn[1], 0), vec4(shape.turn[2], 0)},
                    vec4(shape.center / cell, 0)};
    };
    Body body{};
    body.before = poseOf(before);
    body.after = poseOf(after);
    body.halfSize = vec4(after.halfSize / cell, int(after.kind));
    body.pivot = body.after.center;
    if (const DistanceGrid* grid = after.distances.get()) {
        const double toCells = after.meshScale / cell;
        body.firstSample = vec4((grid->origin - after.meshCenter) * toCells, grid->spacing * toCells);
        body.samples = ivec4(grid->size, m_meshStarts.at({grid, after.meshScale}));
    }
    return body;
}

double Bodies::glideSpeed() const
{
    return 0.6 * gentleSpeed(m_setup.settings);
}

void Bodies::addMeshDistances(const Shape& shape)
{
    if (!shape.distances ||
        !m_meshStarts.try_emplace({shape.distances.get(), shape.meshScale}, m_meshDistances.size()).second)
        return;
    for (const float distance : shape.distances->values)
        m_meshDistances.push_back(float(distance * shape.meshScale / m_setup.settings.cellSize));
}

} // namespace meniscus::tank
