// The Runner's clock: when it steps, and what it does between two steps.
#include "core/error.h"
#include "core/lab/runner.h"

namespace meniscus {
namespace {

/// A turn starts no more work after this long, which leaves time for commands and for drawing.
constexpr double kLongestTurnMs = 25;

} // namespace

void Runner::setPlaying(bool playing)
{
    m_playing = playing;
    m_clock = {};
    settle();
}

void Runner::step()
{
    m_stepRequested = m_run != nullptr;
    settle();
}

void Runner::setWakeful(bool wakeful)
{
    m_isWakeful = wakeful;
    settle();
}

bool Runner::isAsleep() const
{
    return m_playing && m_run && !m_isWakeful && !m_pacemaker && !m_run->stepper.isMidStep() &&
           m_run->stepper.journal().isEmpty() && m_run->simulation->isAsleep();
}

double Runner::phase() const
{
    const bool keepsTime = m_playing && m_run && !m_pacemaker && !isAsleep();
    return keepsTime ? m_clock.phase(m_run->simulation->stepSeconds()) : 1;
}

bool Runner::isStepWanted()
{
    if (!m_run->failure.isEmpty())
        return false;
    if (m_run->stepper.isMidStep())
        return true;
    if (const std::shared_ptr<Guest> pacemaker = m_pacemaker)
        if (const Guest::Pace pace = pacemaker->pace(*this); pace != Guest::Pace::Clock)
            return pace == Guest::Pace::Step;
    return m_stepRequested || (m_playing && !isAsleep() && m_clock.isDue(m_run->simulation->stepSeconds()));
}

void Runner::turn(double realSeconds)
{
    if (!m_run || m_isLost)
        return;
    if (m_playing && !isAsleep())
        m_clock.earn(realSeconds * m_speed, m_run->simulation->stepSeconds());

    // A simulation that can't keep up still shows a state in every frame, if drawing leaves it half the time.
    const double budgetMs = m_drawingMs > 0
                                ? std::min(std::max(m_turnMs - m_drawingMs, m_drawingMs), kLongestTurnMs)
                                : kLongestTurnMs;
    const qint64 stepsBefore = m_run->stepper.now().steps;
    QElapsedTimer timer;
    timer.start();
    attempt([&] {
        while (elapsedMs(timer) < budgetMs && isStepWanted())
            advancePiece();
    });
    m_news.ms += elapsedMs(timer);
    const bool hasStepped = m_run->stepper.now().steps != stepsBefore;
    if (m_pacemaker && !m_run->failure.isEmpty())
        std::shared_ptr(m_pacemaker)->release(*this);
    settle(hasStepped);
    showGuests(hasStepped);
}

void Runner::advancePiece()
{
    Stepper& stepper = m_run->stepper;
    if (!stepper.isMidStep()) {
        if (stepper.now().steps == 0)
            m_news.samples.push_back({0, m_run->simulation->measure(), {}});
        takeEdit();
    }
    if (!stepper.advance(m_news.costs))
        return;
    m_news.samples.push_back({stepper.now().seconds, m_run->simulation->measure(), stepper.pointer()});
    m_clock.spend(m_run->simulation->stepSeconds());
    m_stepRequested = false;
    finishBetweenSteps();
}

void Runner::takeEdit()
{
    m_run->hasUrgentEdit = false;
    if (!m_run->stepper.journal().edit)
        return;
    if (!m_news.samples.empty())
        report(); // under the metrics that they were measured by
    m_run->applied = m_run->stepper.takeEdit().value_or(m_run->applied);
    m_run->metrics = m_run->simulation->metrics();
}

/// Does what has waited for a step to end.
void Runner::finishBetweenSteps()
{
    Run& run = *m_run;
    if (run.stepper.isMidStep() || !run.failure.isEmpty())
        return;
    if (run.hasUrgentEdit || run.wantsSnapshot)
        takeEdit();
    if (!std::exchange(run.wantsSnapshot, false))
        return;
    m_news.endsSnapshot = true;
    try {
        m_news.snapshot = {run.applied, run.simulation->saveState(), run.stepper.now()};
    } catch (const std::exception& exception) {
        if (!noticeLoss())
            m_news.warnings.append("There is no new snapshot. " + describe(exception));
    }
    report();
}

/// Follows every command: the timer runs only while there is work to do.
void Runner::settle(bool mustReport)
{
    if (!m_run || m_isLost)
        return;
    const bool hasWork =
        m_pacemaker || (m_run->failure.isEmpty() &&
                        (m_run->stepper.isMidStep() || m_stepRequested || (m_playing && !isAsleep())));
    if (!hasWork) {
        m_timer.stop();
    } else if (!m_timer.isActive()) {
        m_sinceTurn.start();
        m_timer.start(m_turnMs);
    }
    if (mustReport || state() != m_reported)
        report();
}

} // namespace meniscus
