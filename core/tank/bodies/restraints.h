// What holds the bodies in one kick: their contacts, their lines and the user's hand.
#pragma once

#include "core/tank/bodies/body_state.h"
#include "core/tank/bodies/impulse_solver.h"

namespace meniscus::tank {

/// The user's hold on a body.
struct Grasp
{
    int body = -1;       ///< or none
    glm::dvec3 point{0}; ///< in its shape's own frame
    glm::dvec3 place{0}; ///< of the hand
    glm::dvec3 velocity{0};
    double rate = 0; ///< 1/s, at which the point comes to the hand
};

class Restraints
{
public:
    /// A kick lasts half of `dt`. The movers are the bodies, with the motion that the kick gives them if
    /// nothing holds them, and then the other solids. All must outlive it.
    Restraints(const Setup& setup, const std::vector<BodyState>& states, const std::vector<Mover>& movers,
               const std::vector<Matrix6>& mobilities, double dt);

    void addLines();
    void addGrip(const Grasp& grip);
    /// Before a drift: no gap may close further than to nothing in it.
    void keepApart(std::vector<Contact> contacts);
    /// After one: these touch, and those that have struck bounce. `incoming` is each body's motion before.
    void bounce(std::vector<Contact> contacts, const std::vector<Six>& incoming);
    /// Instead of all those: the motion that takes most of any overlap away in a drift.
    void part(std::vector<Contact> contacts, double leftOver);
    void solve();

    const std::vector<ImpulseSolver::Member>& members() const { return m_solver.members(); }
    /// With their forces.
    std::vector<Contact> takeContacts() { return std::move(m_contacts); }
    /// A stiff line has only a mean tension over both kicks, so it takes those of the opening one, if any.
    std::vector<double> tensions(const std::vector<double>& opening) const;

private:
    double stiffShareOf(int body, const Six& direction, double stiffness) const;
    ImpulseSolver::Stop stopOf(const Contact& contact) const;
    double meanOf(double FreeBody::* property, const Contact& contact) const;

    const Setup& m_setup;
    const std::vector<BodyState>& m_states;
    const std::vector<Mover>& m_movers;
    double m_dt;
    ImpulseSolver m_solver;
    std::vector<Contact> m_contacts;
    std::vector<double> m_stiffShares; ///< of each line, from 0 to 1
};

} // namespace meniscus::tank
