// Moves the free bodies through a substep, by the same kick, drift and kick as the water. The pressure solve
// has the last word on their motion. docs/bodies.md describes the method.
#pragma once

#include "core/tank/bodies/restraints.h"
#include "core/tank/bodies/still_lift.h"
#include "core/tank/tank_motion.h"

namespace meniscus::tank {

/// The bodies' surroundings at one moment.
struct Moment
{
    TankMotion tank;
    std::vector<Mover> solids; ///< that are not free
    Grasp grip{};
};

class Dynamics
{
public:
    /// The set-up must outlive it, and have its meshes sampled.
    Dynamics(const Setup& setup, const Moment& start);

    /// Goes back to the start.
    void reset() { m_states = m_start; }
    /// The start is the scene's, or for water that starts anew within a run, the present.
    void setStart(bool isNow);
    const BodyStates& start() const { return m_start; }
    /// A force and a moment about its centre of mass act on it from now on, beside its weight.
    void push(size_t body, const Six& load) { m_pushes.at(body) = load; }
    /// Each of these three readies a solve of that kind, whose answers go to take().
    void readyWeighing(const Moment& start, double dt);
    void readyJolt();
    void advance(double seconds, double dt, const Moment& before, const Moment& after);
    void take(int solveKind, double dt, const std::vector<FromWater>& answers);

    const BodyStates& states() const { return m_states; }
    void setStates(const BodyStates& states) { m_states = states; }
    /// Of any part of a body in the substep to come, in m/s.
    double topSpeed(double seconds) const;
    /// The furthest that any part of one has moved in the last substep, in m.
    double travel() const { return m_travel; }
    /// The values of the bodies' and the lines' columns.
    std::vector<double> row(bool isAtStart) const;

private:
    /// What is known of one body while a substep is under way.
    struct Passage
    {
        Six motion; ///< as it began
        Matrix6 mass;
        Six impulse; ///< of all but the pressure
        Six drift;
    };

    const FreeBody& bodyAt(size_t index) const;
    Freedoms freedomsOf(size_t body) const;
    Matrix6 massAt(size_t body, const glm::dmat3& turn) const;
    Matrix6 mobilityOf(size_t body, const glm::dmat3& turn) const;
    Six weightOf(size_t body, const Moment& moment, const Six& motion) const;
    void limitReaction(size_t body, const Matrix6& mobility, double dt);
    std::vector<Mover> moversWith(const std::vector<Six>& motions, const Moment& moment) const;
    std::vector<Contact> contactsOf(const std::vector<Mover>& movers, double reach, double seconds) const;

    std::vector<Six> openKick(double dt, const Moment& moment);
    void drift(double dt, const Moment& moment, const std::vector<Contact>& contacts);
    void closeKick(double dt, const Moment& moment, const std::vector<Six>& incoming);
    void findLift(size_t body, const glm::dvec3& gravity);

    const Setup& m_setup;
    BodyStates m_start;
    BodyStates m_states = m_start;
    ContactFinder m_finder;
    std::vector<StillLift> m_lifts;
    std::vector<Passage> m_passages;
    std::vector<Six> m_pushes;
    std::vector<double> m_tensions;
    double m_travel = 0;
    glm::dvec3 m_up{0};
};

} // namespace meniscus::tank
