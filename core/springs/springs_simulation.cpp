#include "core/springs/springs_simulation.h"

#include "core/model/state_stream.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace meniscus::springs {
namespace {

/// Tiles are also slow at the turn of a swing, so under a resting pointer they must stay slow for this long.
constexpr int kCalmTicksToSleep = 30;

} // namespace

SpringsSimulation::SpringsSimulation(const Preset& preset)
    : m_settings(settingsKnobs().read(preset.knobs)),
      m_grid({m_settings.columns, m_settings.rows}),
      m_pointer(preset.scene),
      m_ghost(m_settings.seed)
{
}

bool SpringsSimulation::advance(PassCosts& costs)
{
    const Stroke hand = m_pointer.nextStroke(kTickSeconds);
    const bool cameOrWent = std::exchange(m_pointerPresent, hand.present) != hand.present;
    const bool handActs = cameOrWent || (hand.present && (hand.click || hand.from != hand.to));
    const Stroke ghost = m_ghost.nextStroke(m_settings, handActs);
    const bool stirred = handActs || ghost.present;
    if (m_settled && !stirred)
        return true;

    costs.time("springs", [&] { m_grid.pullSprings(float(m_settings.home), float(m_settings.coupling)); });
    costs.time("pointer", [&] {
        stir(hand, 1);
        stir(ghost, m_settings.ghostStrength * m_ghost.presence());
    });
    costs.time("move", [&] { m_grid.move(float(m_settings.damping)); });
    costs.time("measure", [&] { takeSums(); });
    settle(stirred);
    return true;
}

void SpringsSimulation::stir(const Stroke& stroke, double strength)
{
    if (!stroke.present)
        return;
    const glm::vec2 from = glm::vec2(stroke.from) * m_grid.extent();
    const glm::vec2 to = glm::vec2(stroke.to) * m_grid.extent();
    const auto reach = float(m_settings.reach);
    m_grid.stir({from, to, reach, float(strength * m_settings.push), float(strength * m_settings.wake)});
    if (stroke.click)
        m_grid.stir({.from = to, .to = to, .reach = reach, .push = float(m_settings.click)});
}

void SpringsSimulation::takeSums()
{
    m_sums =
        m_grid.measure(float(m_settings.home), float(m_settings.coupling), float(m_settings.displacedBeyond));
}

void SpringsSimulation::settle(bool stirred)
{
    // A resting pointer holds the springs stretched, so only the energy of motion can drain away.
    const double energy = m_pointerPresent ? m_sums.kineticEnergy : m_sums.energy();
    const bool calm = !stirred && energy < m_settings.sleepEnergy;
    m_calmTicks = calm ? m_calmTicks + 1 : 0;
    m_settled = m_calmTicks >= (m_pointerPresent ? kCalmTicksToSleep : 1);
    if (!m_settled)
        return;
    if (m_pointerPresent)
        m_grid.halt();
    else
        m_grid.sendHome();
    takeSums();
}

void SpringsSimulation::apply(const Preset& preset)
{
    const Settings settings = settingsKnobs().read(preset.knobs);
    if (std::exchange(m_settings, settings) == settings)
        return;
    m_settled = false;
    m_calmTicks = 0;
}

bool SpringsSimulation::isAsleep() const
{
    return m_settled && !m_settings.ghostEnabled && !m_pointer.hasMoreToDo();
}

std::vector<Metric> SpringsSimulation::metrics() const
{
    return {{"tiles", "Tiles", "", true}, {"displaced", "Displaced", "", true}, {"energy", "Energy", ""}};
}

std::vector<double> SpringsSimulation::measure() const
{
    return {double(m_settings.columns) * m_settings.rows, double(m_sums.displaced), m_sums.energy()};
}

quint64 SpringsSimulation::stateHash()
{
    return qFromBigEndian<quint64>(
        QCryptographicHash::hash(saveState(), QCryptographicHash::Sha1).constData());
}

QByteArray SpringsSimulation::saveState()
{
    QByteArray state;
    StateStream stream(&state);
    stream << m_pointerPresent << m_calmTicks << m_settled;
    m_pointer.save(stream);
    m_ghost.save(stream);
    m_grid.save(stream);
    return state;
}

void SpringsSimulation::restoreState(const QByteArray& state)
{
    // Into copies, so that a refusal changes nothing.
    auto parts = std::tuple(m_pointerPresent, m_calmTicks, m_settled, m_pointer, m_ghost, m_grid);
    auto& [pointerPresent, calmTicks, settled, pointer, ghost, grid] = parts;
    StateStream stream(state);
    stream >> pointerPresent >> calmTicks >> settled;
    expect(stream, calmTicks >= 0 && calmTicks <= kCalmTicksToSleep);
    pointer.restore(stream);
    ghost.restore(stream);
    grid.restore(stream);
    stream.requireWhole("the spring grid");
    std::tie(m_pointerPresent, m_calmTicks, m_settled, m_pointer, m_ghost, m_grid) = std::move(parts);
    takeSums();
}

} // namespace meniscus::springs
