// The Runner's clock: when it steps, and what it does between two steps.
#include "core/error.h"
#include "core/lab/runner.h"

namespace meniscus {
namespace {

/// A turn starts no more work after this long, which leaves time for commands and for drawing.
constexpr double kLongestTurnMs = 25;
constexpr int kGlimpseMs = 500;

} // namespace

void Runner::setPlaying(bool playing)
{
    if (m_run && playing && !m_playing)
        m_run->player.endPause();
    m_playing = playing;
    m_clock = {};
    settle();
}

void Runner::step()
{
    m_stepRequested = m_run != nullptr;
    settle();
}

void Runner::seek(qint64 steps)
{
    if (!m_run)
        return;
    if (!m_pacemaker && !isSeeking())
        m_run->player.leaveEditsAtEnd();
    if (m_pacemaker)
        m_news.warnings.append("The run can't go to another moment while it is being recorded.");
    else
        m_run->nextGoal = steps;
    m_stepRequested = false;
    settle(true);
}

bool Runner::isSeekLong() const
{
    constexpr int kPatienceMs = 500;
    return m_run->player.hasGoal() && m_sinceSettingOut.hasExpired(kPatienceMs);
}

/// For the next goal, if its time has come. It leaves no run if the simulation can't be made anew.
void Runner::setOut()
{
    Player& player = m_run->player;
    const bool hasFailed = !m_run->failure.isEmpty();
    if (!m_run->nextGoal || (!hasFailed && (player.isMidStep() || (player.hasGoal() && !isSeekLong()))))
        return;
    const qint64 goal = std::exchange(m_run->nextGoal, {}).value_or(0);
    if (player.mustRenewFor(goal, hasFailed)) {
        for (const auto& guest : std::vector(m_guests))
            guest->release(*this);
        try {
            player.renew();
        } catch (const std::exception& exception) {
            const RunTicket lost = ticket();
            m_run = nullptr;
            leave();
            m_runs.erase(m_type);
            return failToStart(lost, exception);
        }
    }
    m_run->failure.clear();
    m_clock = {};
    m_sinceSettingOut.start();
    attempt([&] {
        player.setOutFor(goal);
        finishBetweenSteps();
    });
}

void Runner::setWakeful(bool wakeful)
{
    m_isWakeful = wakeful;
    settle();
}

bool Runner::isAsleep() const
{
    return m_playing && m_run && !m_isWakeful && !m_pacemaker && !isSeeking() && m_run->player.isAtRest();
}

double Runner::phase() const
{
    const bool keepsTime = m_playing && m_run && !m_pacemaker && !isSeeking() && !isAsleep();
    return keepsTime ? m_clock.phase(simulation()->stepSeconds()) : 1;
}

bool Runner::isStepWanted()
{
    if (!m_run->failure.isEmpty())
        return false;
    if (m_run->player.isMidStep())
        return true;
    if (isSeeking())
        return m_run->player.hasGoal() && !(m_run->nextGoal && isSeekLong());
    if (const std::shared_ptr<Guest> pacemaker = m_pacemaker)
        if (const Guest::Pace pace = pacemaker->pace(*this); pace != Guest::Pace::Clock)
            return pace == Guest::Pace::Step;
    return m_stepRequested || (m_playing && !isAsleep() && m_clock.isDue(simulation()->stepSeconds()));
}

void Runner::turn(double realSeconds)
{
    if (!m_run || m_isLost)
        return;
    const bool seeks = isSeeking();
    const qint64 stepsBefore = m_run->player.now().steps;
    setOut();
    if (!m_run)
        return;
    if (m_playing && !seeks && !isAsleep())
        m_clock.earn(realSeconds * m_speed, simulation()->stepSeconds());

    // A simulation that can't keep up still shows a state in every frame, if drawing leaves it half the time.
    const double budgetMs = seeks ? std::max<double>(kLongestTurnMs, m_turnMs)
                            : m_drawingMs > 0
                                ? std::min(std::max(m_turnMs - m_drawingMs, m_drawingMs), kLongestTurnMs)
                                : kLongestTurnMs;
    QElapsedTimer timer;
    timer.start();
    attempt([&] {
        while (elapsedMs(timer) < budgetMs && seeks == isSeeking() && isStepWanted())
            advancePiece(seeks);
    });
    m_news.ms += seeks ? 0 : elapsedMs(timer);
    const bool hasStepped = m_run->player.now().steps != stepsBefore;
    if (m_pacemaker && !m_run->failure.isEmpty())
        std::shared_ptr(m_pacemaker)->release(*this);
    settle(hasStepped || seeks);
    // A long way shows where it has come to now and then, as drawing slows it down.
    if (m_run->player.hasGoal() && (!isSeekLong() || !m_sinceShown.hasExpired(kGlimpseMs)))
        return;
    m_sinceShown.start();
    showGuests(hasStepped || seeks);
}

void Runner::advancePiece(bool seeks)
{
    Player& player = m_run->player;
    const bool beginsStep = !player.isMidStep();
    if (beginsStep)
        flushBeforeEdit();
    PassCosts costs;
    const bool endsStep = player.advance(costs);
    const SubstepCounts substeps = m_run->substeps.count(costs, beginsStep);
    if (!seeks) {
        m_news.costs.add(costs);
        m_news.substeps.add(substeps);
    }
    if (!endsStep)
        return;
    if (!seeks) {
        ++m_news.timedSteps;
        m_clock.spend(simulation()->stepSeconds());
        m_stepRequested = false;
    }
    finishBetweenSteps();
}

/// Samples are reported under the metrics that they were measured by.
void Runner::flushBeforeEdit()
{
    if (m_run->player.hasEdit() && !m_news.samples.empty())
        report();
}

/// Does what has waited for a step to end.
void Runner::finishBetweenSteps()
{
    Run& run = *m_run;
    if (run.player.isMidStep() || !run.failure.isEmpty() || isSeeking())
        return;
    run.player.branchIfAsked();
    if (m_news.branch)
        report();
    if (std::exchange(run.hasUrgentEdit, false) || run.wantsSnapshot) {
        flushBeforeEdit();
        run.player.takeEdit();
    }
    if (!std::exchange(run.wantsSnapshot, false))
        return;
    m_news.endsSnapshot = true;
    try {
        m_news.snapshot = run.player.save();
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
    const bool hasWork = m_pacemaker || isSeeking() ||
                         (m_run->failure.isEmpty() &&
                          (m_run->player.isMidStep() || m_stepRequested || (m_playing && !isAsleep())));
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
