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
        m_run->player.point({});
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

void Runner::start(const SimulationType& type, const RunTicket& ticket, const Beginning& beginning)
{
    leave();
    m_type = &type;
    std::optional<Preset> start;
    if (const auto held = ticket.lock()) // only briefly, so that the ticket can expire meanwhile
        start = *held;
    const std::unique_ptr<Run>& before = m_runs[m_type];
    std::optional<Waypoints> inherited =
        before && start ? before->player.bequeath(*start, beginning) : std::nullopt;
    m_runs.erase(m_type); // first, as two large simulations may not fit the device together
    if (!m_factory || m_isLost || !start)
        return;
    try {
        m_runs[m_type] = std::make_unique<Run>(
            ticket, Player(*m_factory, *start, beginning, m_news, std::move(inherited)));
        m_run = m_runs[m_type].get();
    } catch (const std::exception& exception) {
        return failToStart(ticket, exception);
    }
    settle(true);
    showGuests(true);
}

void Runner::failToStart(const RunTicket& ticket, const std::exception& exception)
{
    if (noticeLoss())
        return;
    m_news.run = ticket;
    m_news.failure = describe(exception);
    m_news.isRefusal = isBadInput(exception);
    reply([this, news = std::exchange(m_news, {})] { m_listener.progressed(news); });
}

void Runner::edit(const Preset& preset, bool urgent)
{
    if (!m_run)
        return;
    m_run->player.edit(preset);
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
    m_run->player.point(taken);
    attempt([this] { finishBetweenSteps(); });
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

void Runner::restore(const KeptState& kept)
{
    if (!m_run)
        return;
    attempt([&] { m_run->player.restore(kept); });
    settle(true);
    showGuests(true);
}

void Runner::admit(const std::shared_ptr<Guest>& guest, bool asPacemaker)
{
    m_guests.push_back(guest);
    if (asPacemaker) {
        if (m_run) {
            m_run->player.point({}); // one that was left over the viewport would press on every step
            m_run->player.giveUpGoal();
            m_run->nextGoal.reset();
        }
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
    const Moment now = m_run->player.now();
    return {now.steps,          now.seconds, m_run->player.isMidStep(), isAsleep(),
            m_timer.isActive(), isSeeking(), !m_run->failure.isEmpty()};
}

bool Runner::attempt(const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const std::exception& exception) {
        if (!noticeLoss() && m_run && m_run->failure.isEmpty()) {
            m_news.failure = m_run->failure = describe(exception);
            m_run->player.giveUpGoal();
            m_run->wantsSnapshot = false;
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
    m_news.run = m_run->ticket;
    m_news.state = m_reported = state();
    m_news.warnings += simulation()->takeWarnings();
    m_news.status = m_run->player.status();
    reply([this, news = std::exchange(m_news, {})] { m_listener.progressed(news); });
}

} // namespace meniscus
