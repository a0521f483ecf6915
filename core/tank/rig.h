// All that acts on the water from outside, a substep at a time: the tank's motion, its bodies, inflows and
// the hand.
#pragma once

#include "core/tank/bodies.h"
#include "core/tank/hand.h"

namespace meniscus::tank {

class Rig
{
public:
    /// The set-up must outlive it.
    explicit Rig(const Setup& setup);

    /// Moves on by params.dt, and fills in the forces and the bodies as they are then. It gives at most
    /// `room` new particles.
    std::vector<NewParticle> advance(Params& params, qint64 room);

    /// Fills in the same without moving on, and has the device describe the solids afresh everywhere.
    void describeAll(Params& params);

    /// Follows an edit of the set-up.
    void followEdit(const TankScene& before);

    Hand& hand() { return m_hand; }
    const Bodies& bodies() const { return m_bodies; }
    double seconds() const { return m_seconds; }
    /// Whether the last substep had no room for water that was due.
    bool isFull() const { return m_isFull; }
    /// Whether there was room left after it, so that the inflows drive water.
    bool mayEmit() const { return m_mayEmit; }

    QByteArray save() const;
    /// Throws, and changes nothing, if the bytes are damaged or of another scene.
    void restore(const QByteArray& bytes, bool mayEmit = true);

private:
    double motionRate() const;
    void describeForces(Params& params) const;
    void placeBodies(Params& params, const Box& changed) const;
    void aimJets();

    const Setup& m_setup;
    Bodies m_bodies{m_setup};
    Hand m_hand{m_setup};
    std::vector<Jet> m_jets;
    double m_seconds = 0;
    double m_motionAngle = 0; ///< rad; it is summed, so that a change of frequency gives no jolt
    bool m_isFull = false;
    bool m_mayEmit = true;
};

/// For Params::up.
ivec4 upwards(const glm::dvec3& gravity);

/// Whether the second scene has the first one's solids and openings, wherever they are and however they move.
bool isRearranged(const TankScene& before, const TankScene& after);

/// Gives the meshes of a rearranged scene the distances that they had.
void keepMeshDistances(const TankScene& before, TankScene& after);

} // namespace meniscus::tank
