#include "core/model/stepper.h"

#include "core/model/run_length.h"

namespace meniscus {

void Journal::point(const Pointer& now)
{
    if (now == pointer)
        return;
    if (now.click)
        click = now;
    pointer = now;
    pointer.click = false;
    hasUnseenPointer = true;
}

void Stepper::resumeAt(Moment moment)
{
    m_now = moment;
    m_stepSeconds = m_simulation.stepSeconds();
    m_base = moment.seconds == secondsAfter(moment.steps, m_stepSeconds) ? Moment() : moment;
}

std::optional<Preset> Stepper::takeEdit()
{
    std::optional<Preset> edit = m_isMidStep ? std::nullopt : std::exchange(m_journal.edit, {});
    if (edit)
        m_simulation.apply(*edit);
    return edit;
}

bool Stepper::advance(PassCosts& costs)
{
    if (!m_isMidStep) {
        takeEdit();
        m_journal.hasUnseenPointer = m_journal.click.has_value();
        m_pointer = std::exchange(m_journal.click, {}).value_or(m_journal.pointer);
        m_simulation.point(m_pointer);
    }
    m_isMidStep = true; // and it stays so if the piece throws
    if (!m_simulation.advance(costs))
        return false;
    m_isMidStep = false;
    if (std::exchange(m_stepSeconds, m_simulation.stepSeconds()) != m_simulation.stepSeconds())
        m_base = m_now;
    ++m_now.steps;
    m_now.seconds = m_base.seconds + secondsAfter(m_now.steps - m_base.steps, m_stepSeconds);
    return true;
}

} // namespace meniscus
