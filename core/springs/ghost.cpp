#include "core/springs/ghost.h"

#include "core/angles.h"
#include "core/model/state_stream.h"

#include <cmath>
#include <numbers>

namespace meniscus::springs {
namespace {

constexpr double kFadeInSeconds = 0.4;

/// A Lissajous figure, which visits the middle and all four corners.
glm::dvec2 placeOnLoop(double turns)
{
    const double angle = kFullTurn * turns;
    return {0.5 + 0.33 * std::sin(2 * angle), 0.5 + 0.3 * std::sin(3 * angle)};
}

} // namespace

// Steps of the golden ratio spread successive seeds evenly round the loop.
Ghost::Ghost(unsigned seed) : m_turns(std::fmod(seed * std::numbers::phi + 0.7, 1)) {}

Stroke Ghost::nextStroke(const Settings& settings, bool disturbed)
{
    m_quietSeconds = disturbed ? 0 : m_quietSeconds + kTickSeconds;
    if (!settings.ghostEnabled || m_quietSeconds < settings.ghostDelaySeconds) {
        m_presence = 0;
        return {};
    }
    m_presence = std::min(m_presence + kTickSeconds / kFadeInSeconds, 1.0);
    const glm::dvec2 from = placeOnLoop(m_turns);
    m_turns = std::fmod(m_turns + kTickSeconds / settings.ghostLoopSeconds, 1);
    return {.present = true, .from = from, .to = placeOnLoop(m_turns)};
}

void Ghost::save(QDataStream& stream) const
{
    stream << m_turns << m_quietSeconds << m_presence;
}

void Ghost::restore(QDataStream& stream)
{
    stream >> m_turns >> m_quietSeconds >> m_presence;
    expect(stream, isPlausible(m_turns) && m_quietSeconds >= 0 && m_presence >= 0 && m_presence <= 1);
}

} // namespace meniscus::springs
