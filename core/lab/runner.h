// Holds the simulations and runs their clock. Commands go in, and progress comes out.
#pragma once

#include "core/lab/mailbox.h"
#include "core/lab/player.h"
#include "core/lab/step_clock.h"

#include <QElapsedTimer>
#include <QTimer>

#include <map>

namespace meniscus {

class Runner;

/// Works beside the current simulation on the Runner's thread, as the viewport's painter and a recording do.
class Guest
{
public:
    enum class Pace {
        Clock, ///< it leaves the steps to Play and Step
        Step,
        Wait
    };

    Guest() = default;
    virtual ~Guest() = default;
    Q_DISABLE_COPY_MOVE(Guest)

    /// Whatever refers to the simulation or to its device must let go now.
    virtual void release(Runner& runner) = 0;
    /// There is another simulation, another state or, if not `isNewState`, only another phase.
    virtual void look(Runner& /*runner*/, bool /*isNewState*/) {}
    /// Asked between steps, for as long as the guest is admitted as the pacemaker.
    virtual Pace pace(Runner& /*runner*/) { return Pace::Clock; }
};

/// Everything here is for its own thread, and nothing throws: a failure is part of the progress.
class Runner : public QObject
{
public:
    struct Listener
    {
        std::function<void(const Progress&)> progressed;
        std::function<void()> lostDevice;
    };

    /// The listener is called on the thread of `replies`, which must outlive the runner.
    Runner(Mailbox& replies, Listener listener);

    void attach(SimulationFactory& factory);
    /// Releases every simulation.
    void detach();

    /// Turns to a kind of simulation, which may have no run.
    void select(const SimulationType& type);
    /// Turns to it and releases its run. It gets another, unless the ticket has expired.
    void start(const SimulationType& type, const RunTicket& ticket, const Beginning& beginning);

    /// An edit that is `urgent` doesn't wait for the next step to begin.
    void edit(const Preset& preset, bool urgent);
    void point(const Pointer& pointer);
    /// Now, or at the end of the step that is under way.
    void takeSnapshot();
    /// As Player::restore(), for a run that is between two steps.
    void restore(const KeptState& kept);

    void setPlaying(bool playing);
    /// A step that is under way counts, so holding the key down on a slow device builds up no backlog.
    void step();
    /// Goes to the moment after so many steps. A way that has only just begun is finished first, so that a
    /// drag shows pictures.
    void seek(qint64 steps);
    void setSpeed(double speed) { m_speed = speed; }
    void setTurnMs(int ms) { m_turnMs = ms; }
    /// Keeps a simulation that is at rest stepping.
    void setWakeful(bool wakeful);
    /// One turn of the clock, after this much real time. A timer calls it while there is work to do.
    void turn(double realSeconds);

    void admit(const std::shared_ptr<Guest>& guest, bool asPacemaker = false);
    void dismiss(const Guest& guest);

    const SimulationType* type() const { return m_type; }
    /// Null if there is none.
    Simulation* simulation() const { return m_run ? &m_run->player.simulation() : nullptr; }
    RunTicket ticket() const { return m_run ? m_run->ticket : RunTicket(); }
    RunState state() const;
    /// Why the run can't go on; empty if it can.
    QString failure() const { return m_run ? m_run->failure : QString(); }
    /// How far real time has gone into the next step, from 0 to 1.
    double phase() const;
    /// Tells the clock how much of a turn to leave for drawing.
    void noteDrawing(double ms) { m_drawingMs = ms; }
    /// Stops the run if `work` throws, and returns whether it didn't.
    bool attempt(const std::function<void()>& work);
    /// Does `work` on the Lab's thread, after the progress so far.
    void reply(std::function<void()> work) { m_replies.post(std::move(work)); }

private:
    struct Run
    {
        RunTicket ticket;
        Player player;
        std::optional<qint64> nextGoal{};
        bool hasUrgentEdit = false;
        bool wantsSnapshot = false;
        QString failure{};
        SubstepCounter substeps{};
    };

    void leave();
    void failToStart(const RunTicket& ticket, const std::exception& exception);
    bool isAsleep() const;
    bool isSeeking() const { return m_run->nextGoal || m_run->player.hasGoal(); }
    bool isSeekLong() const;
    void setOut();
    bool isStepWanted();
    void advancePiece(bool seeks);
    void flushBeforeEdit();
    void finishBetweenSteps();
    void showGuests(bool isNewState);
    bool noticeLoss();
    void settle(bool mustReport = false);
    void report();

    Mailbox& m_replies;
    Listener m_listener;
    SimulationFactory* m_factory = nullptr;
    bool m_isLost = false;
    std::map<const SimulationType*, std::unique_ptr<Run>> m_runs;
    const SimulationType* m_type = nullptr;
    Run* m_run = nullptr;
    std::vector<std::shared_ptr<Guest>> m_guests;
    std::shared_ptr<Guest> m_pacemaker;

    Progress m_news; ///< since the last report
    RunState m_reported;

    bool m_playing = false;
    bool m_stepRequested = false;
    bool m_isWakeful = false;
    double m_speed = 1;
    int m_turnMs = 16;
    double m_drawingMs = 0;
    StepClock m_clock;
    QTimer m_timer{this};
    QTimer m_lossWatch{this};
    QElapsedTimer m_sinceTurn;
    QElapsedTimer m_sinceSettingOut;
    QElapsedTimer m_sinceShown;
};

} // namespace meniscus
