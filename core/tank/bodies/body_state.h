// All that a free body remembers, and what it exchanges with the pressure solve. Units are SI, directions are
// the tank's, and moments are about the centre of mass.
#pragma once

#include "core/tank/bodies/contacts.h"
#include "core/tank/bodies/free_body.h"
#include "shaders/tank/layout.h"

class QDataStream;

namespace meniscus::tank {

/// What the pressure solve is told.
struct ToWater
{
    Six predicted;  ///< the motion at the end of the substep, which the solve corrects
    Six unbalanced; ///< the force in the closing kick that this doesn't account for, but for the pressure's
    Six lead;       ///< the acceleration that leads to it in that kick
    /// The momentum beyond `predicted` that it would have half a substep later, without the force of the
    /// water in that time. The viscous solve starts from it.
    Six ahead;
    /// Of still water up to `level`, on the true shape. It stands in for the same on the grid's blurred one.
    Six lift;
    glm::dvec3 level{0}; ///< a point of that water's surface
    Six hidden;          ///< as in Floater
    bool isWet = false;
    uint liftKind = kNoLift;
    bool isHeld = false;
};

/// What it answers.
struct FromWater
{
    Six correction; ///< an acceleration, for the closing kick
    Six closing;    ///< the water's force in that kick
    Six opening;    ///< and in the next
    Six collisions; ///< the impulse of single particles
    Six hidden;
    double collidingMass = 0;
    Matrix6 addedMass{}; ///< on the low side
    double rise = 0;     ///< of the level that fits the pressure on it
    bool isWet = false;
    bool isBesideSolid = false;
};

struct BodyState
{
    explicit BodyState(const FreeBody& body);

    glm::dvec3 center;
    glm::dmat3 turn{1};   ///< since the start
    glm::dvec3 angles{0}; ///< of that turn: about x, then z, then y
    Six motion;
    ToWater told;

    Six owed;                 ///< momentum that the water has given it, and that its motion doesn't have yet
    Six opening;              ///< the water's force in the next kick
    Six reaction;             ///< the water's force in the last substep, less that on the added mass
    double reactionLimit = 0; ///< m/s², that the reaction could cause then
    Matrix6 addedMass{};
    Six hidden;
    glm::dvec3 level{0};
    bool isWet = false;
    bool isBesideSolid = false;

    /// Turns it further by a vector of radians.
    void turnBy(const glm::dvec3& radians);
    /// Where a point of it is that lay at `point` at the start.
    glm::dvec3 placeOf(const FreeBody& body, const glm::dvec3& point) const;
    Mover mover(const FreeBody& body, const Six& withMotion) const;
};

/// Without any water's.
Matrix6 massOf(const FreeBody& body, const glm::dmat3& turn);

/// With that of the water that the grid can't show it to drag along.
Matrix6 movingMassOf(const FreeBody& body, const glm::dmat3& turn, bool isWet);

/// Of all of a scene's bodies.
struct BodyStates
{
    std::vector<BodyState> bodies;
    std::vector<Contact> contacts; ///< their forces are the next solve's first guess

    void save(QDataStream& stream) const;
    /// Into states of the right number. It marks the stream if that is damaged.
    void restore(QDataStream& stream);
};

} // namespace meniscus::tank
