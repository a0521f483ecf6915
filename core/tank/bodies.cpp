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

Bodies::Bodies(const Setup& setup)
    : m_setup(setup),
      m_hasPaddle(setup.settings.waveStrength > 0),
      m_lags(setup.scene.obstacles.size(), glm::dvec3(0))
{
    m_solids = solidsAt(0);
    for (const Shape& solid : m_solids)
        addMeshDistances(solid);
    for (const Opening& drain : setup.scene.drains)
        addMeshDistances(drain.shape);
    advance(0, 0, false);
}

void Bodies::advance(double seconds, double dt, bool mayEmit)
{
    const Settings& settings = m_setup.settings;
    const TankScene& scene = m_setup.scene;
    const std::vector<Shape> obstaclesBefore = obstaclesAt(seconds);
    const std::vector<Shape> before = solidsAt(seconds);

    const double ramp =
        std::max(settings.waveStrength, m_paddleAmplitude) * settings.waveFrequency / kPaddleRampPeriods * dt;
    m_paddleAmplitude += std::clamp(settings.waveStrength - m_paddleAmplitude, -ramp, ramp);
    m_paddleAngle += kTurn * settings.waveFrequency * dt;
    for (glm::dvec3& lag : m_lags)
        lag *= std::max(1 - glideSpeed() * dt / std::max(glm::length(lag), 1e-30), 0.0);

    const std::vector<Shape> gridHas = std::exchange(m_solids, solidsAt(seconds + dt));
    const std::vector<Shape> obstacles = obstaclesAt(seconds + dt);
    m_swept = {glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    m_list.clear();
    for (size_t i = 0; i < m_solids.size(); ++i) {
        const Shape& after = m_solids[i];
        Shape from = before[i];
        if (i < obstacles.size()) {
            // Both poses must be of one form, even where the box has just left a wall.
            const glm::dvec3 pivot = obstacles[i].center;
            from.center = after.center - (pivot - obstaclesBefore[i].center);
            m_list.push_back(describe(from, after, dt));
            m_list.back().pivot += vec4((pivot - after.center) / settings.cellSize, 0);
        } else {
            m_list.push_back(describe(from, after, dt));
        }
        if (gridHas[i].center != after.center || gridHas[i].turn != after.turn)
            for (const Box& box : {bounds(gridHas[i]), bounds(after)})
                m_swept = {glm::min(m_swept.min, box.min), glm::max(m_swept.max, box.max)};
    }

    const auto shareAtWork = [&](const Opening& opening) {
        return dt > 0 ? (opening.period.elapsed(seconds + dt) - opening.period.elapsed(seconds)) / dt : 0;
    };
    for (size_t i = 0; i < scene.inflows.size() && mayEmit; ++i) {
        Body& nozzle = m_list[m_solids.size() - scene.inflows.size() + i];
        nozzle.jet = vec4(scene.inflows[i].velocity * shareAtWork(scene.inflows[i]), 0);
        nozzle.velocity.w = nozzle.jet != vec4(0);
    }
    for (const Opening& drain : scene.drains)
        if (shareAtWork(drain) > 0)
            m_list.push_back(describe(drain.shape, drain.shape, dt));
}

void Bodies::followEdit(const TankScene& before, double seconds)
{
    for (size_t i = 0; i < m_lags.size(); ++i)
        m_lags[i] += before.obstacles[i].at(seconds).center - m_setup.scene.obstacles[i].at(seconds).center;
}

std::vector<Shape> Bodies::visible(double seconds) const
{
    std::vector<Shape> shapes = obstaclesAt(seconds);
    if (m_hasPaddle) {
        const glm::dvec3 extent = m_setup.extent();
        shapes.push_back(
            boxShape({{paddlePlace() - 0.03 * extent.y, 0, 0}, {paddlePlace(), extent.y, extent.z}}));
    }
    return shapes;
}

std::vector<Body> Bodies::drawn(double seconds) const
{
    std::vector<Body> list;
    for (const Shape& shape : visible(seconds))
        list.push_back(describe(shape, shape, 0));
    for (const Opening& inflow : m_setup.scene.inflows)
        list.push_back(describe(inflow.shape, inflow.shape, 0));
    return list;
}

double Bodies::topSpeed() const
{
    const Settings& settings = m_setup.settings;
    double top = kTurn * settings.waveFrequency * std::max(m_paddleAmplitude, settings.waveStrength);
    for (size_t i = 0; i < m_lags.size(); ++i) {
        const Obstacle& obstacle = m_setup.scene.obstacles[i];
        const Motion& motion = obstacle.motion;
        top = std::max(top, glm::length(motion.velocity) +
                                kTurn * motion.frequency * glm::length(motion.swing) + spinSpeed(obstacle) +
                                (m_lags[i] == glm::dvec3(0) ? 0 : glideSpeed()));
    }
    for (const Opening& inflow : m_setup.scene.inflows)
        top = std::max(top, glm::length(inflow.velocity));
    return top;
}

void Bodies::save(QDataStream& stream) const
{
    stream << m_paddleAmplitude << m_paddleAngle;
    for (const glm::dvec3& lag : m_lags)
        stream << lag.x << lag.y << lag.z;
}

void Bodies::restore(QDataStream& stream, double seconds)
{
    double amplitude = 0;
    double angle = 0;
    std::vector<glm::dvec3> lags(m_lags.size());
    stream >> amplitude >> angle;
    for (glm::dvec3& lag : lags) {
        stream >> lag.x >> lag.y >> lag.z;
        expect(stream, isPlausible(glm::length(lag)));
    }
    if (!expect(stream, amplitude >= 0 && isPlausible(amplitude) && isPlausible(angle)))
        return;
    m_paddleAmplitude = amplitude;
    m_paddleAngle = angle;
    m_lags = std::move(lags);
    advance(seconds, 0, false);
}

std::vector<Shape> Bodies::obstaclesAt(double seconds) const
{
    std::vector<Shape> shapes;
    for (const Obstacle& obstacle : m_setup.scene.obstacles) {
        shapes.push_back(obstacle.at(seconds));
        shapes.back().center += m_lags[shapes.size() - 1];
    }
    return shapes;
}

std::vector<Shape> Bodies::solidsAt(double seconds) const
{
    const double cell = m_setup.settings.cellSize;
    std::vector<Shape> solids = obstaclesAt(seconds);
    for (size_t i = 0; i < solids.size(); ++i) {
        const Obstacle& obstacle = m_setup.scene.obstacles[i];
        solids[i].halfSize = thickened(obstacle, cell).halfSize;
        solids[i] = reachingPastWalls(solids[i], obstacle);
    }
    if (m_hasPaddle) {
        const glm::dvec3 past(kPastWallCells * cell);
        const glm::dvec3 extent = m_setup.extent();
        solids.push_back(boxShape({glm::dvec3(paddlePlace() - extent.x, 0, 0) - past,
                                   {paddlePlace(), extent.y + past.y, extent.z + past.z}}));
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

Body Bodies::describe(const Shape& before, const Shape& after, double dt) const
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
    body.pivot = body.before.center;
    if (dt > 0) {
        body.velocity = vec4((after.center - before.center) / dt, 0);
        body.spin = vec4(turnBetween(before.turn, after.turn) * cell / dt, 0);
        body.velocity.w = body.velocity != vec4(0) || body.spin != vec4(0);
    }
    if (const DistanceGrid* grid = after.distances.get()) {
        const double toCells = after.meshScale / cell;
        body.firstSample = vec4((grid->origin - after.meshCenter) * toCells, grid->spacing * toCells);
        body.samples = ivec4(grid->size, m_meshStarts.at({grid, after.meshScale}));
    }
    return body;
}

double Bodies::paddlePlace() const
{
    return m_paddleAmplitude * (1 - std::cos(m_paddleAngle));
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
