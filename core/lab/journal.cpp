#include "core/lab/journal.h"

#include <cmath>

namespace meniscus {
namespace {

double stepLength(Moment from, Moment to)
{
    return (to.seconds - from.seconds) / double(to.steps - from.steps);
}

} // namespace

std::optional<Journal::Edit> Journal::Edit::between(const Preset& before, const Preset& after, qint64 steps)
{
    Edit edit{steps};
    for (const Knob* knob : differingKnobs(before, after))
        if (knob->effect == Knob::Effect::Live)
            edit.knobs[knob->key] = after.knobs[knob->key];
    if (before.scene != after.scene)
        edit.scene = after.scene;
    return edit == Edit{steps} ? std::nullopt : std::optional(edit);
}

void Journal::Edit::applyTo(Preset& preset) const
{
    preset.knobs.insert(knobs);
    preset.scene = scene.value_or(preset.scene);
}

void Journal::addStep(Moment end, const Pointer& pointer)
{
    constexpr double kSameLength = 1e-6;
    if (pointer != pointerAfter(m_end.steps))
        m_pointers[m_end.steps] = pointer;
    if (m_paces.empty() ||
        std::abs(stepLength(m_end, end) / stepLength(m_paces.back(), m_end) - 1) > kSameLength)
        m_paces.push_back(m_end);
    m_end = end;
}

void Journal::cut(Moment end, qsizetype edits)
{
    m_end = end;
    m_edits.resize(edits);
    m_pointers.erase(m_pointers.lower_bound(end.steps), m_pointers.end());
    std::erase_if(m_paces, [&](Moment from) { return from.steps >= end.steps; });
}

Pointer Journal::pointerAfter(qint64 steps) const
{
    const auto next = m_pointers.upper_bound(steps);
    return next == m_pointers.begin() ? Pointer() : std::prev(next)->second;
}

qint64 Journal::stepAt(double seconds) const
{
    const auto next = std::ranges::upper_bound(m_paces, seconds, {}, &Moment::seconds);
    if (next == m_paces.begin())
        return 0;
    const Moment from = next[-1];
    const double length = stepLength(from, next == m_paces.end() ? m_end : *next);
    return from.steps + std::llround((seconds - from.seconds) / length);
}

double Journal::secondsAt(qint64 steps) const
{
    const auto next = std::ranges::upper_bound(m_paces, steps, {}, &Moment::steps);
    if (next == m_paces.begin())
        return 0;
    const Moment from = next[-1];
    return from.seconds +
           double(steps - from.steps) * stepLength(from, next == m_paces.end() ? m_end : *next);
}

Preset Journal::outcomeOf(Preset start) const
{
    for (const Edit& edit : m_edits)
        edit.applyTo(start);
    return start;
}

bool Journal::hasGestures() const
{
    return !m_pointers.empty();
}

bool Journal::isStartOf(const Journal& other) const
{
    return m_end.steps <= other.m_end.steps && m_edits == other.m_edits.mid(0, m_edits.size()) &&
           (other.m_edits.size() == m_edits.size() || other.m_edits[m_edits.size()].steps >= m_end.steps) &&
           std::equal(m_pointers.begin(), m_pointers.end(), other.m_pointers.begin(),
                      other.m_pointers.lower_bound(m_end.steps));
}

Preset withPhysicsOf(const Preset& physics, Preset look)
{
    if (const auto edit = Journal::Edit::between(look, physics, 0))
        edit->applyTo(look);
    return look;
}

} // namespace meniscus
