// Moves the tank's solids through time, and describes them and its drains to the device.
#pragma once

#include "core/tank/tank_setup.h"
#include "shaders/tank/layout.h"

#include <cmath>

class QDataStream;

namespace meniscus::tank {

/// A plate that is too thin to close a layer of faces, grown until it does.
Shape thickened(const Obstacle& obstacle, double cellSize);

/// In the order of the device's list: the obstacles, the wave paddle, the inflows' nozzles, then the drains.
class Bodies
{
public:
    /// The set-up must outlive it.
    explicit Bodies(const Setup& setup);

    /// Moves everything on by one substep, which starts at `seconds`. Inflows then stand idle unless
    /// `mayEmit`.
    void advance(double seconds, double dt, bool mayEmit);

    /// Follows an edit of the set-up's scene. An obstacle glides to its new place.
    void followEdit(const TankScene& before, double seconds);

    /// The solids, then the drains that are open.
    const std::vector<Body>& list() const { return m_list; }
    int solidCount() const { return int(m_solids.size()); }
    /// The distances of every mesh, in cells.
    const std::vector<float>& meshDistances() const { return m_meshDistances; }

    /// The solids as the grid has them, after the last substep.
    const std::vector<Shape>& solids() const { return m_solids; }
    /// The obstacles and the paddle, as the user should see them.
    std::vector<Shape> visible(double seconds) const;
    /// Those and the nozzles, for the device to draw.
    std::vector<Body> drawn(double seconds) const;
    bool hasPaddle() const { return m_hasPaddle; }

    /// What holds every solid whose place or speed the last substep changed. It is inside out if there is
    /// none.
    const Box& swept() const { return m_swept; }
    /// Of any part of a solid or any jet, in the last substep and in the one to come, in m/s.
    double topSpeed() const;

    void save(QDataStream& stream) const;
    /// Changes nothing if the stream is damaged, or turns out to be.
    void restore(QDataStream& stream, double seconds);

private:
    /// The motions that don't follow from the time alone.
    struct Drive
    {
        double paddleAmplitude = 0;   ///< m
        double paddleAngle = 0;       ///< rad
        std::vector<glm::dvec3> lags; ///< of each obstacle behind the place that an edit gave it

        double paddlePlace() const { return paddleAmplitude * (1 - std::cos(paddleAngle)); }
    };

    Drive driveAfter(double dt) const;
    std::vector<Shape> obstaclesAt(double seconds, const Drive& drive) const;
    std::vector<Shape> solidsAt(double seconds, const Drive& drive) const;
    Shape reachingPastWalls(Shape shape, const Obstacle& obstacle) const;
    Body describe(const Shape& before, const Shape& after) const;
    void describeMotions(double seconds, bool mayEmit);
    double glideSpeed() const;
    void addMeshDistances(const Shape& shape);

    const Setup& m_setup;
    const bool m_hasPaddle;
    Drive m_drive;

    std::vector<Shape> m_solids;
    std::vector<Body> m_list;
    Box m_swept{};
    std::vector<float> m_meshDistances;
    std::map<std::pair<const DistanceGrid*, double>, int> m_meshStarts; ///< by grid and scale
};

} // namespace meniscus::tank
