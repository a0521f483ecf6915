#include "core/lab/step_clock.h"

#include <QTest>

using namespace meniscus;

namespace {

int stepsAfter(StepClock& clock, double seconds, double stepSeconds)
{
    int steps = 0;
    clock.earn(seconds, stepSeconds);
    for (; clock.isDue(stepSeconds); ++steps)
        clock.spend(stepSeconds);
    return steps;
}

} // namespace

class StepClockTest : public QObject
{
    Q_OBJECT

private slots:
    void aSecondHasTheSameStepsAtAnyFrameRate()
    {
        for (const int stepRate : {60, 120, 1000}) {
            for (const int frameRate : {30, 60, 144}) {
                StepClock clock;
                int steps = 0;
                for (int frame = 0; frame < frameRate; ++frame)
                    steps += stepsAfter(clock, 1.0 / frameRate, 1.0 / stepRate);
                QCOMPARE(steps, stepRate);
            }
        }
    }

    void aStallDropsItsBacklog()
    {
        StepClock clock;
        QCOMPARE(stepsAfter(clock, 10, 1.0 / 60), StepClock::kMaxCatchUp);
        QCOMPARE(stepsAfter(clock, 0, 1.0 / 60), 0);
    }

    void thePhaseIsWhatIsLeftOver()
    {
        StepClock clock;
        QCOMPARE(stepsAfter(clock, 0.125, 0.1), 1);
        QCOMPARE(clock.phase(0.1), 0.25);
    }
};

QTEST_APPLESS_MAIN(StepClockTest)
#include "step_clock_test.moc"
