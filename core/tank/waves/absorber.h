// Moves a paddle so that it takes up the waves that return to it.
#pragma once

#include "core/tank/waves/paddle_signal.h"

namespace meniscus::tank {

/// The surface that the paddle didn't make drives it as a mass on a spring with a damper. At one frequency
/// those send out the opposite of the wave that a wall would reflect. Being passive, it is stable at any
/// other.
class Absorber
{
public:
    struct State
    {
        double stroke = 0;   ///< m
        double speed = 0;    ///< m/s
        double surprise = 0; ///< m, by which the surface at the gauge is higher than expected
    };

    Absorber(const PaddleSite& site, double omega);

    double omega() const { return m_omega; }
    State after(State state, double dt) const;
    /// What a paddle that has this speed and acceleration at that frequency makes of the surface at its
    /// gauge.
    double surfaceFor(double speed, double acceleration) const;

private:
    double m_omega;
    Phasor m_surface; ///< for a unit stroke
    double m_damping = 0;
    double m_spring = 0;
    double m_mass = 0;
};

} // namespace meniscus::tank
