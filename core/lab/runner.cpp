// The Runner's simulations, its guests and its reports. Its clock has a file of its own.
#include "core/lab/runner.h"

#include "core/error.h"

namespace meniscus {

Runner::Runner(Mailbox& replies, Listener listener) : m_replies(replies), m_listener(std::move(listener))
{
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout(this, [this] {
        const double seconds = elapsedMs(m_sinceTurn) / 1000;
        m_sinceTurn.start();
        turn(seconds);
    });
    m_lossWatch.callOnTimeout(this, &Runner::noticeLoss);
}

void Runner::attach(SimulationFactory& factory)
{
    constexpr int kLossWatchMs = 500;
    m_factory = &factory;
    m_isLost = false;
    m_lossWatch.start(kLossWatchMs);
}

void Runner::detach()
{
    leave();
    m_runs.clear();
    m_factory = nullptr;
    m_lossWatch.stop();
}

void Runner::leave()
{
    for (const auto& guest : std::vector(m_guests)) // one may dismiss itself
        guest->release(*this);
    if (m_run)
        m_run->stepper.journal().point({});
    m_run = nullptr;
    m_clock = {};
    m_stepRequested = false;
    m_news = {};
    m_timer.stop();
}

void Runner::select(const SimulationType& type)
{
    if (std::exchange(m_type, &type) == &type)
        return;
    leave();
    m_run = m_runs[m_type].get();
    settle(true);
    showGuests(true);
}

void Runner::start(const SimulationType& type, const RunTicket& ticket, const std::optional<KeptState>& from)
{
    leave();
    m_type = &type;
    m_runs.erase(m_type); // first, as two large simulations may not fit the device together
    if (!m_factory || m_isLost)
        return;
    try {
        Preset start;
        if (const auto held = ticket.lock()) // only briefly, so that the ticket can expire meanwhile
            start = *held;
        else
            return;
        auto run = std::make_unique<Run>(ticket, m_factory->create(start));
        run->applied = from ? from->preset : start;
        if (from) {
            run->simulation->takeWarnings(); // they were passed on when the run first started
            run->simulation->apply(from->preset);
            run->simulation->restoreState(from->state);
            run->stepper.resumeAt(from->moment);
            run->metrics = run->simulation->metrics();
        }
        m_run = (m_runs[m_type] = std::move(run)).get();
    } catch (const std::exception& exception) {
        if (!noticeLoss()) {
            m_news.run = ticket;
            m_news.failure = describe(exception);
            reply([this, news = std::exchange(m_news, {})] { m_listener.progressed(news); });
        }
        return;
    }
    settle(true);
    showGuests(true);
}

void Runner::edit(const Preset& preset, bool urgent)
{
    if (!m_run)
        return;
    m_run->stepper.journal().edit = preset;
    m_run->hasUrgentEdit |= urgent;
    attempt([this] { finishBetweenSteps(); });
    settle(urgent);
}

void Runner::point(const Pointer& pointer)
{
    if (!m_run || m_pacemaker)
        return;
    Pointer taken = pointer;
    taken.click &= m_playing;
    m_run->stepper.journal().point(taken);
    settle();
}

void Runner::takeSnapshot()
{
    if (!m_run)
        return;
    m_run->wantsSnapshot = true;
    attempt([this] { finishBetweenSteps(); });
    settle(true);
}

void Runner::admit(const std::shared_ptr<Guest>& guest, bool asPacemaker)
{
    m_guests.push_back(guest);
    if (asPacemaker) {
        if (m_run) // a pointer that was left over the viewport would press on every step
            m_run->stepper.journal().point({});
        m_pacemaker = guest;
    }
    settle();
}

void Runner::dismiss(const Guest& guest)
{
    if (m_pacemaker.get() == &guest)
        m_pacemaker.reset();
    std::erase_if(m_guests, [&](const auto& admitted) { return admitted.get() == &guest; });
}

void Runner::showGuests(bool isNewState)
{
    for (const auto& guest : std::vector(m_guests))
        if (m_run && !m_isLost)
            guest->look(*this, isNewState);
}

RunState Runner::state() const
{
    if (!m_run)
        return {};
    const Moment now = m_run->stepper.now();
    return {now.steps, now.seconds, m_run->stepper.isMidStep(), isAsleep(), m_timer.isActive()};
}

bool Runner::attempt(const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const std::exception& exception) {
        if (!noticeLoss() && m_run && m_run->failure.isEmpty()) {
            m_news.failure = m_run->failure = describe(exception);
            settle(true);
        }
    }
    return false;
}

bool Runner::noticeLoss()
{
    if (!m_isLost && m_factory && m_factory->isLost()) {
        m_isLost = true;
        m_timer.stop();
        reply(m_listener.lostDevice);
    }
    return m_isLost;
}

void Runner::report()
{
    Simulation& simulation = *m_run->simulation;
    m_news.run = m_run->ticket;
    m_news.state = m_reported = state();
    m_news.warnings += simulation.takeWarnings();
    m_news.status = {m_run->metrics, simulation.measure(), simulation.stepSeconds(), simulation.convergence(),
                     m_run->rules};
    reply([this, news = std::exchange(m_news, {})] { m_listener.progressed(news); });
}

} // namespace meniscus
