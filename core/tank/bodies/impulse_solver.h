// Finds the impulses of contacts and of elastic ties together, by projected Gauss-Seidel with the momentum of
// conjugate gradients. Without that a tall stack, or a heavy body on a light one, would sag.
#pragma once

#include "core/tank/bodies/six.h"

#include <optional>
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

    /// All of these come before any stop.
    void add(const Tie& tie);
    void add(const Stop& stop);
    /// Goes on until no impulse changes a speed by more than `tolerance`, or for a bounded time.
    void solve(double tolerance);

    const std::vector<Member>& members() const { return m_members; }
    /// In the order in which they were added.
    double impulseOfTie(size_t index) const { return m_links[index].impulse.x; }
    glm::dvec3 impulseOfStop(size_t index) const;

private:
    /// A tie, which has only the first of the three ways, or a stop.
    struct Link
    {
        std::array<int, 2> members;
        glm::dmat3 ways{0}; ///< along the normal, and twice across it
        std::array<glm::dvec3, 2> arms{};
        glm::dvec3 offset{0}; ///< of its speeds
        double friction = 0;
        std::optional<glm::dmat3> mobility{}; ///< most stops never close, and need none
        glm::dvec3 impulse{0};
        glm::dvec3 change{0}; ///< in the last sweep
        glm::dvec3 heading{0};
    };

    /// Links that act on each other.
    struct Island
    {
        std::vector<size_t> links;
        double tolerance;
        double lastSquares = 0;
    };

    std::vector<Island> findIslands(double tolerance) const;
    Six impulseOn(size_t link, int end, const glm::dvec3& impulse) const;
    void give(size_t link, const glm::dvec3& change);
    const glm::dmat3& mobilityOf(size_t link);
    glm::dvec3 changeOfTie(size_t link);
    glm::dvec3 changeOfStop(size_t link);
    /// Returns whether it needs another.
    bool sweep(Island& island, bool isLast);

    std::vector<Member> m_members;
    std::vector<Tie> m_ties;
    std::vector<Link> m_links; ///< the ties stand first
};

} // namespace meniscus::tank
