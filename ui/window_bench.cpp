#include "ui/window_bench.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "ui/main_window.h"
#include "ui/viewport/viewport.h"

#include <QEventLoop>
#include <cmath>
#include <numbers>

namespace meniscus::ui {
namespace {

constexpr QSize kTimedViewport(1920, 1080);
constexpr int kSettlingMs = 1000;
constexpr int kTimedMs = 6000;
constexpr double kRewoundSeconds = 10;
constexpr int kRewinds = 40;

/// Runs the event loop until `isOver`, and returns the longest time for which it was away.
double longestAbsenceUntil(const std::function<bool()>& isOver)
{
    QEventLoop loop;
    QElapsedTimer sinceTick;
    double longest = 0;
    QTimer tick;
    tick.setTimerType(Qt::PreciseTimer);
    tick.callOnTimeout([&] {
        longest = std::max(longest, elapsedMs(sinceTick));
        sinceTick.start();
        if (isOver())
            loop.quit();
    });
    sinceTick.start();
    tick.start(1);
    loop.exec();
    return longest;
}

} // namespace

WindowTimes timeWindow(const gpu::Modules& modules, const Preset& preset, const Hardware& hardware,
                       bool rewinds)
{
    Lab lab(gpu::typesOf(modules), preset, RunnerThread::Place::OwnThread);
    MainWindow window(lab, modules, hardware);
    auto* viewport = window.findChild<Viewport*>();
    viewport->setFixedSize(kTimedViewport / window.devicePixelRatio());
    int states = 0;
    int statesAtArrival = 0;
    QString failure;
    const QObject watcher;
    QObject::connect(viewport, &Viewport::stateShown, &watcher, [&] { ++states; });
    QObject::connect(&lab, &Lab::reported, &watcher, [&](Lab::Severity severity, const QString& message) {
        if (severity == Lab::Severity::Error)
            failure = message;
    });
    const auto run = [&](const std::function<bool()>& isOver) {
        const double longest = longestAbsenceUntil([&] { return !failure.isEmpty() || isOver(); });
        if (!failure.isEmpty())
            throw runFailed(failure);
        return longest;
    };
    QElapsedTimer clock;
    const auto runFor = [&](int ms) {
        clock.start();
        return run([&] { return clock.hasExpired(ms); });
    };

    WindowTimes times;
    clock.start();
    window.show();
    lab.setPlaying(true);
    run([&] { return lab.current().run.start != nullptr; });
    times.longestAbsenceAtStartMs = run([&] { return states > 0; });
    times.firstPictureSeconds = elapsedMs(clock) / 1000;
    runFor(kSettlingMs);
    const int statesBefore = states;
    const double secondsBefore = lab.current().run.seconds;
    times.longestAbsenceMs = runFor(kTimedMs);
    const double seconds = elapsedMs(clock) / 1000;
    times.viewport = viewport->shownSize();
    times.statesPerSecond = (states - statesBefore) / seconds;
    times.realTimeRatio = (lab.current().run.seconds - secondsBefore) / seconds;
    if (!rewinds)
        return times;

    const LiveRun& live = lab.current().run;
    run([&] { return live.seconds >= kRewoundSeconds; });
    lab.setPlaying(false);
    runFor(kSettlingMs);
    QObject::connect(&lab, &Lab::stepped, &watcher, [&] { statesAtArrival = states; });
    for (int i = 1; i <= kRewinds; ++i) {
        clock.start();
        lab.goTo(kRewoundSeconds * std::fmod(i * std::numbers::phi, 1.0));
        run([&] { return !live.goal && statesAtArrival < states; });
        times.rewindSeconds.push_back(elapsedMs(clock) / 1000);
    }
    std::ranges::sort(times.rewindSeconds);
    return times;
}

} // namespace meniscus::ui
