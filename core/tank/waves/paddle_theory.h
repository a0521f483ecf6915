// The waves that a paddle makes, by potential theory: to first order after Biésel and Suquet (1951), and to
// second order after Schäffer (1996).
#pragma once

#include "core/signals/dispersion.h"

#include <complex>
#include <optional>
#include <vector>

namespace meniscus::tank {

using Phasor = std::complex<double>;

/// For a stroke of cos ωt metres at the still level. A phasor p stands for the real part of p·exp(iωt).
class PaddleTheory
{
public:
    /// `hinge` is a flap's height over the bed, which may be negative. A piston has none.
    PaddleTheory(const StillWater& water, std::optional<double> hinge, double omega);

    double waveNumber() const { return m_modes.front().number.real(); }
    /// The amplitude of the wave that travels away.
    double gain() const { return m_modes.front().surface.imag(); }
    /// At `x` from the paddle, with the waves that stay there.
    Phasor surfaceAt(double x) const;

    /// At twice the frequency. They grow with the square of the stroke.
    struct SecondOrder
    {
        Phasor stroke;  ///< that leaves no free wave, so that the wave keeps its shape
        Phasor surface; ///< with that stroke, at a distance from the paddle that moves with it
    };
    SecondOrder secondOrder(double x) const;

private:
    struct Mode
    {
        Phasor number; ///< imaginary for one that fades with the distance
        Phasor surface;
    };

    std::vector<Mode> modesOf(double omega) const;
    /// Of the paddle's shape times cosh(q·y), and of its slope times sinh(q·y), from the bed to the level.
    Phasor shapeIntegral(Phasor q) const;
    Phasor slopeIntegral(Phasor q) const;
    /// Of a mode's square.
    Phasor normOf(Phasor number, double omega) const;

    StillWater m_water;
    double m_omega;
    double m_foot = 0;  ///< over the bed, where the paddle starts to move
    double m_slope = 0; ///< of its shape
    std::vector<Mode> m_modes;
};

} // namespace meniscus::tank
