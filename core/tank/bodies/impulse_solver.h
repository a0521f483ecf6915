// Finds the impulses of contacts and of elastic ties together, by projected Gauss-Seidel.
#pragma once

#include "core/tank/bodies/six.h"

#include <vector>

namespace meniscus::tank {

class ImpulseSolver
{
public:
    struct Member
    {
        Matrix6 mobility; ///< the inverse of its mass
        glm::dvec3 center;
        Six motion;
        Six impulse{}; ///< that the solve has given it
    };

    /// Its impulse along `direction` is `rest`, less `gain` times the speed along it, within limits.
    struct Tie
    {
        int member;
        Six direction;
        double rest;
        double gain;
        double least;
        double most;
    };

    /// Two points that must part at `parting` or faster along the normal, with Coulomb's friction.
    struct Stop
    {
        int member;
        int other; ///< or -1, for a solid that doesn't give way
        glm::dvec3 point;
        glm::dvec3 normal;
        glm::dvec3 groundVelocity; ///< of such a solid
        double parting;
        double friction;
        glm::dvec3 guess; ///< of its impulse
    };

    explicit ImpulseSolver(std::vector<Member> members) : m_members(std::move(members)) {}

    void add(const Tie& tie);
    void add(const Stop& stop);
    /// Goes on until no impulse changes a speed by more than `tolerance`, or a bounded number of times.
    void solve(double tolerance);

    const std::vector<Member>& members() const { return m_members; }
    /// In the order in which they were added.
    double impulseOfTie(size_t index) const { return m_ties[index].row.impulse; }
    glm::dvec3 impulseOfStop(size_t index) const;

private:
    /// One direction of a tie or a stop.
    struct Row
    {
        std::array<int, 2> members;
        std::array<Six, 2> directions{};
        std::array<Six, 2> responses{};
        double mobility = 0;
        double offset = 0; ///< of its speed
        double impulse = 0;
    };

    struct TieRow
    {
        Tie tie;
        Row row;
    };

    /// Along the normal, and twice across it.
    struct StopRows
    {
        std::array<Row, 3> rows;
        double friction;
    };

    Row rowOf(const std::array<int, 2>& members, const std::array<Six, 2>& directions) const;
    double speedOf(const Row& row) const;
    /// Returns by how much that changes its speed.
    double give(Row& row, double impulse);
    double relax(TieRow& tie);
    double relax(StopRows& stop);

    std::vector<Member> m_members;
    std::vector<TieRow> m_ties;
    std::vector<StopRows> m_stops;
};

} // namespace meniscus::tank
