#include "core/model/stepper.h"

#include "core/model/run_length.h"

namespace meniscus {

void Stepper::resumeAt(Moment moment)
{
    const double step = m_simulation.stepSeconds();
    m_clock = {moment, moment.seconds == secondsAfter(moment.steps, step) ? Moment() : moment, step};
}

bool Stepper::advance(PassCosts& costs, const Pointer& pointer)
{
    if (!m_isMidStep)
        m_simulation.point(pointer);
    m_isMidStep = true; // and it stays so if the piece throws
    if (!m_simulation.advance(costs))
        return false;
    m_isMidStep = false;
    auto& [now, base, stepSeconds] = m_clock;
    if (std::exchange(stepSeconds, m_simulation.stepSeconds()) != m_simulation.stepSeconds())
        base = now;
    ++now.steps;
    now.seconds = base.seconds + secondsAfter(now.steps - base.steps, stepSeconds);
    return true;
}

} // namespace meniscus
