// The mouse or a finger as simulations see it, live or replayed from a preset's scene.pointer.
#pragma once

#include "core/model/simulation_type.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

class QDataStream;

namespace meniscus {

struct Pointer
{
    bool present = false;
    bool click = false; ///< it was pressed since the last step
    glm::dvec2 at{};    ///< from 0 to 1 across the simulation's picture, from its top left

    /// In a scene with a camera, while the button is down with a tool in hand: its key, and the line of sight
    /// in metres.
    QString tool{};
    glm::dvec3 eye{};
    glm::dvec3 direction{}; ///< of length 1

    bool operator==(const Pointer&) const = default;
};

/// What the pointer did during one step.
struct Stroke
{
    bool present = false;
    bool click = false; ///< at `to`
    glm::dvec2 from{};
    glm::dvec2 to{};
};

/// The list scene.pointer, for a simulation's type to declare.
ItemList pointerPathList();

/// Whether this kind of simulation declares it.
bool takesPointerPath(const SimulationType& type);

/// Gives a simulation the stroke of each step. While the preset's path lasts the live pointer is ignored, so
/// that it can't spoil a replay.
class PointerSource
{
public:
    /// Throws if the path's times go back.
    explicit PointerSource(const Scene& scene);

    void setLive(const Pointer& pointer);

    /// Call it once in each step.
    Stroke nextStroke(double stepSeconds);

    /// Whether any stroke to come will move or click, unless there is new input.
    bool hasMoreToDo() const;

    void save(QDataStream& stream) const;
    void restore(QDataStream& stream);

private:
    struct Point
    {
        double t; ///< s
        glm::dvec2 at;
        bool click;
        bool lift;
    };

    Pointer follow();

    std::vector<Point> m_path;
    qint64 m_passed = 0; ///< points
    double m_seconds = 0;
    Pointer m_live;
    Pointer m_last;
};

/// Writes down what a simulation was given, as a path that gives it the same again.
class PointerRecorder
{
public:
    /// `seconds` is the simulated time at the end of the step that takes this pointer.
    void add(double seconds, const Pointer& pointer);

    bool isFull() const;
    const QList<Values>& path() const { return m_path; }

private:
    QList<Values> m_path;
    Pointer m_last;
    bool m_resting = false; ///< the last two points are the ends of a rest
};

} // namespace meniscus
