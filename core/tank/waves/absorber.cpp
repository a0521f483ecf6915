#include "core/tank/waves/absorber.h"

namespace meniscus::tank {

Absorber::Absorber(const PaddleSite& site, double omega) : m_omega(omega)
{
    // The spring brings the paddle back to its place within about a period.
    constexpr double kSpringShare = 0.2;
    const PaddleTheory theory = site.theoryAt(omega);
    m_surface = theory.surfaceAt(site.gauge);
    const Phasor wanted =
        Phasor(0, 2 * theory.gain() * std::cos(theory.waveNumber() * site.gauge)) - m_surface;
    m_damping = std::max(wanted.imag(), theory.gain() / 2) / omega;
    m_spring = kSpringShare * m_damping * omega + std::max(wanted.real(), 0.0);
    m_mass = (m_spring - wanted.real()) / (omega * omega);
}

Absorber::State Absorber::after(State state, double dt) const
{
    const double steady = -(state.surprise + m_spring * (state.stroke + state.speed * dt / 2)) / m_damping;
    const double lag = m_mass / m_damping, settled = -std::expm1(-dt / lag);
    state.stroke += steady * dt + (state.speed - steady) * lag * settled;
    state.speed += (steady - state.speed) * settled;
    return state;
}

double Absorber::surfaceFor(double speed, double acceleration) const
{
    return (m_surface.imag() * speed - m_surface.real() * acceleration / m_omega) / m_omega;
}

} // namespace meniscus::tank
