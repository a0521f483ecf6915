#include "core/lab/player.h"

#include "core/error.h"
#include "core/profile/metric_values.h"

#include <cmath>

namespace meniscus {

Player::Player(SimulationFactory& factory, const Preset& start, const Beginning& beginning, Progress& news,
               std::optional<Waypoints> inherited)
    : m_factory(factory),
      m_news(news),
      m_start(start),
      m_present(beginning.journal.outcomeOf(start)),
      m_applied(start),
      m_simulation(factory.create(start)),
      m_stepper(std::make_unique<Stepper>(*m_simulation)),
      m_measured(m_simulation->metrics()),
      m_rules(m_simulation->editRules()),
      m_journal(beginning.journal),
      m_waypoints(inherited ? std::move(*inherited)
                            : Waypoints(beginning.rewinds ? m_simulation->roomForMementos() : 0))
{
    m_metrics = m_measured;
    if (beginning.kept) {
        m_simulation->takeWarnings(); // they were passed on when the run first started
        resumeFrom(*beginning.kept);
    }
}

void Player::resumeFrom(const KeptState& kept)
{
    m_present = withPhysicsOf(m_present, kept.preset);
    apply(kept.preset);
    if (kept.tools.has_value())
        m_simulation->putBackTools(kept.tools);
    m_simulation->restoreState(kept.state);
    m_live.breakStroke();
    m_stepper->resumeAt(kept.moment);
    m_editsPlayed = kept.edits;
    m_workMs = kept.workMs;
    m_metrics = m_measured;
}

void Player::restore(const KeptState& kept)
{
    m_journal = {};
    m_waypoints.dropAfter(-1, 0);
    m_present = kept.preset;
    resumeFrom(kept);
    m_editsPlayed = 0;
}

std::optional<Waypoints> Player::bequeath(const Preset& start, const Beginning& beginning)
{
    if (!beginning.kept || start != m_start || !beginning.journal.isStartOf(m_journal))
        return {};
    m_waypoints.dropAfter(beginning.journal.end().steps, beginning.journal.edits().size());
    return std::move(m_waypoints);
}

bool Player::isAtRest() const
{
    return !isInPast() && !m_goal && !isMidStep() && !hasEdit() && m_live.isEmpty() &&
           m_simulation->isAsleep();
}

/// In the past it may have had other probes.
std::vector<double> Player::measure() const
{
    return valuesFor(m_metrics, m_measured, m_simulation->measure());
}

SimulationStatus Player::status() const
{
    return {m_metrics, measure(), m_simulation->stepSeconds(), m_simulation->convergence(),
            m_rules,   m_applied};
}

void Player::edit(const Preset& preset)
{
    const Preset before = withPhysicsOf(std::exchange(m_present, preset), preset);
    m_wantsBranch |= before != preset && !m_rules.onlyObserves(before, preset);
}

void Player::point(const Pointer& pointer)
{
    m_wantsBranch |= pointer.click || !pointer.tool.isEmpty();
    m_live.put(pointer);
}

void Player::endPause()
{
    if (!m_live.isEmpty())
        m_live.breakStroke();
}

void Player::branchIfAsked()
{
    if (m_goal || !std::exchange(m_wantsBranch, false) || !isInPast())
        return;
    m_journal.cut(now(), m_editsPlayed);
    m_waypoints.dropAfter(now().steps, m_editsPlayed);
    m_news.branch = {now(), m_editsPlayed};
    takeEdit();
    m_metrics = m_measured;
}

void Player::takeEdit()
{
    if (!hasEdit())
        return;
    if (const auto edit = Journal::Edit::between(m_applied, m_present, now().steps)) {
        m_journal.add(*edit);
        ++m_editsPlayed;
        m_news.edits.push_back(*edit);
    }
    apply(m_present);
    m_metrics = m_measured;
}

KeptState Player::save() const
{
    return {m_applied, m_simulation->saveState(), now(), m_simulation->tools(), m_editsPlayed, m_workMs};
}

bool Player::mustRenewFor(qint64 steps, bool hasFailed) const
{
    return hasFailed || (steps < now().steps && !m_waypoints.before(steps));
}

void Player::setOutFor(qint64 steps)
{
    if (const Waypoint* kept = m_waypoints.before(steps);
        kept && (steps < now().steps || kept->steps() > now().steps))
        recall(*kept);
    const double stepMs = m_workMs / double(std::max<qint64>(now().steps, 1));
    const auto near = qint64(std::ceil(Waypoints::kLeastGapMs / std::max(stepMs, 1e-3)));
    m_nearGoal = steps - now().steps > 2 * near ? steps - near : -1;
    m_goal = steps;
    arrive();
}

bool Player::advance(PassCosts& costs)
{
    if (!isMidStep())
        beginStep();
    QElapsedTimer timer;
    timer.start();
    const bool hasEnded = m_stepper->advance(costs, m_pointer);
    m_workMs += elapsedMs(timer);
    if (!hasEnded)
        return false;
    if (now().steps > end().steps) {
        m_journal.addStep(now(), m_pointer);
        m_news.samples.push_back({now(), measure(), m_pointer});
    } else {
        m_simulation->takeWarnings(); // they were passed on the first time
    }
    arrive();
    return true;
}

void Player::renew()
{
    m_stepper.reset();
    m_simulation.reset(); // first, as two large ones may not fit the device together
    m_applied = m_start;
    m_simulation = m_factory.create(m_start);
    m_simulation->takeWarnings();
    m_stepper = std::make_unique<Stepper>(*m_simulation);
    m_measured = m_simulation->metrics();
    m_editsPlayed = 0;
    m_workMs = 0;
}

void Player::recall(const Waypoint& waypoint)
{
    apply(withPhysicsOf(waypoint.preset, m_present));
    m_simulation->putBackTools(waypoint.tools);
    m_simulation->recall(waypoint.state);
    m_live.breakStroke();
    m_stepper->setClock(waypoint.clock);
    m_editsPlayed = waypoint.edits;
    m_workMs = waypoint.workMs;
}

void Player::apply(const Preset& preset)
{
    if (std::exchange(m_applied, preset) == preset)
        return;
    m_simulation->apply(preset);
    m_measured = m_simulation->metrics();
}

void Player::beginStep()
{
    keepIfDue();
    if (isInPast()) {
        playEdits();
        apply(withPhysicsOf(m_applied, m_present));
        m_pointer = m_journal.pointerAfter(now().steps);
        m_live.breakStroke();
        return;
    }
    if (now().steps == 0)
        m_news.samples.push_back({{}, measure(), {}});
    takeEdit();
    m_pointer = m_live.take();
}

/// Those of the journal that were made after the steps so far.
void Player::playEdits()
{
    const QList<Journal::Edit>& edits = m_journal.edits();
    for (; m_editsPlayed < edits.size() && edits[m_editsPlayed].steps <= now().steps; ++m_editsPlayed) {
        Preset edited = m_applied;
        edits[m_editsPlayed].applyTo(edited);
        apply(edited);
    }
}

void Player::keepIfDue()
{
    const bool isSpread = m_waypoints.wants(now().steps, m_workMs);
    if (!isSpread && now().steps != m_nearGoal)
        return;
    QElapsedTimer timer;
    timer.start();
    try {
        Waypoint kept{m_stepper->clock(),    m_editsPlayed,        m_applied,
                      m_simulation->tools(), m_simulation->keep(), m_workMs};
        m_waypoints.noteCost(elapsedMs(timer));
        isSpread ? m_waypoints.add(std::move(kept)) : m_waypoints.setNearby(std::move(kept));
    } catch (const Error&) {
        if (m_factory.isLost())
            throw;
        m_waypoints.halveBudget();
    }
}

/// Follows every step and every jump.
void Player::arrive()
{
    if (!isInPast())
        playEdits();
    if (m_goal != now().steps)
        return;
    m_goal.reset();
    m_nearGoal = -1;
}

} // namespace meniscus
