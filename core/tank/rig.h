// All that acts on the water from outside, a substep at a time: the tank's motion, its solids and free
// bodies, open ends, inflows and the hand.
#pragma once

#include "core/tank/bodies/coupling.h"
#include "core/tank/bodies/dynamics.h"
#include "core/tank/channel.h"
#include "core/tank/hand.h"
#include "core/tank/solid_list.h"

namespace meniscus::tank {

/// What acts on the water as a substep ends.
struct Surroundings
{
    vec4 gravity{}; ///< m/s², with the tank's own acceleration
    Forces forces{};
    bool hasForces = false;     ///< whether those do anything
    std::vector<Body> bodies{}; ///< the solids, then the drains that are open
    int solidCount = 0;
    Box changed{};          ///< where the grid's picture of the solids is out of date
    double solidTravel = 0; ///< m: the furthest that any part of a solid has moved
    double solidSpeed = 0;  ///< m/s, of the fastest part of any solid or jet
    std::vector<NewParticle> arrivals{};
    PackedCoupling coupling{};
    double inletSpeed = 0;  ///< m/s
    double outletLevel = 0; ///< m
    double gaugeX = 0;      ///< m, where the paddle feels the surface
};

class Rig
{
public:
    /// The set-up must outlive it.
    explicit Rig(const Setup& setup);

    /// Moves on by one substep, in which at most `room` new particles arrive.
    Surroundings advance(double dt, qint64 room);

    /// The same without moving on, for a grid that knows nothing of the solids.
    Surroundings present(int solveKind, double dt);

    /// Follows an edit of the set-up.
    void followEdit();

    /// Takes what a survey of sealed water has found of each solid and of the inlet. The nozzles that have
    /// filled their vessels pause, and the others work. Returns whether that changes any.
    bool pauseNozzles(const std::vector<uint>& findings);
    bool hasPausedNozzle() const { return !m_paused.empty() || m_isInletPaused; }
    QString pauseWarning() const;
    /// Throws if a solid leaves the water nowhere to go.
    void requireRoom(const std::vector<uint>& findings) const;

    /// Takes what the last solve found at the paddle's gauge, in m over the still level.
    void feelSurface(double rise) { m_rise = rise; }

    Channel& channel() { return m_channel; }
    const Channel& channel() const { return m_channel; }
    Hand& hand() { return m_hand; }
    const Hand& hand() const { return m_hand; }
    const SolidList& solids() const { return m_solids; }
    Dynamics& bodies() { return m_bodies; }
    /// Of any part of a solid or any jet, in the last substep and in the one to come, in m/s.
    double topSpeed() const
    {
        return std::max({m_bodies.topSpeed(m_seconds), m_solids.topSpeed(), m_channel.topSpeed()});
    }
    double seconds() const { return m_seconds; }
    /// Whether the last substep had no room for water that was due.
    bool isFull() const { return m_isFull; }
    /// Whether there was room left after it, so that the inflows drive water.
    bool mayEmit() const { return m_mayEmit; }

    /// `isUnweighed` leaves the bodies as they were before the solves that start the water.
    QByteArray save(bool isUnweighed = false) const;
    /// Throws, and changes nothing, if the bytes are damaged or of another scene.
    void restore(const QByteArray& bytes, bool mayEmit = true);

private:
    double motionRate() const;
    Moment momentAt(double ahead, double span) const;
    TankMotion motionAt(double ahead, double span) const;
    void carryBodies(bool isMoving);
    Surroundings describe(const Box& changed, double dt) const;
    void aimJets();
    size_t solidOfInflow(size_t inflow) const { return m_solids.felt().size() - m_jets.size() + inflow; }

    const Setup& m_setup;
    SolidList m_solids{m_setup};
    Hand m_hand{m_setup};
    Channel m_channel{m_setup};
    std::vector<Jet> m_jets;
    std::vector<size_t> m_paused; ///< inflows; a survey finds them again in a restored state
    bool m_isInletPaused = false;
    double m_seconds = 0;
    double m_motionAngle = 0; ///< rad; it is summed, so that a change of frequency gives no jolt
    double m_rise = 0;
    bool m_isFull = false;
    bool m_mayEmit = true;
    Dynamics m_bodies{m_setup, momentAt(0, m_setup.settings.step)};
};

/// Whether the second scene has the first one's solids and openings, moving as they did, in places that they
/// can glide to. It doesn't compare their free bodies.
bool hasSameSolids(const TankScene& before, const TankScene& after);

/// Gives the meshes of a rearranged scene the distances that they had, and its thin shapes their walls.
/// Its bodies must be the same but for their names.
void keepSampledShapes(const TankScene& before, TankScene& after);

} // namespace meniscus::tank
