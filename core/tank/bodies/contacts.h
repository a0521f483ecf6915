// Finds where bodies touch the tank, the other solids and each other.
#pragma once

#include "core/tank/bodies/six.h"
#include "core/tank/bodies/skin.h"

namespace meniscus::tank {

struct Setup;

/// A solid at one moment.
struct Mover
{
    Shape shape;
    glm::dvec3 pivot;
    Six motion;

    /// Of any part of its surface. That of a round shape stays where it is as it spins.
    double topSpeed() const;
};

constexpr int kTankSides = -1;

struct Contact
{
    int body;  ///< which the normal points into
    int other; ///< another of the movers, or kTankSides
    Touch touch;
    glm::dvec3 force{0}; ///< on `body`
};

class ContactFinder
{
public:
    /// The set-up must outlive it. The movers are its bodies, and then any other solids.
    ContactFinder(const Setup& setup, const std::vector<Mover>& movers);

    /// Those whose gap is under `reach`, or could close in so many seconds. A pair's stand together, and the
    /// pairs are in order.
    std::vector<Contact> find(const std::vector<Mover>& movers, double reach, double seconds) const;

private:
    std::vector<Touch> touchesOfSides(int body, const Shape& shape, const Box& box, double reach) const;
    std::vector<Touch> touchesOfPair(const std::vector<Mover>& movers, int body, int other,
                                     double reach) const;

    const Setup& m_setup;
    std::vector<Skin> m_skins;
};

/// Gives each new contact the force of the old one that lay in its place, if there was one.
void inheritForces(const std::vector<Contact>& old, std::vector<Contact>& contacts, double reach);

} // namespace meniscus::tank
