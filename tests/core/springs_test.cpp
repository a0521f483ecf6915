#include "core/error.h"
#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "core/springs/springs_simulation.h"
#include "tests/support/checks.h"

#include <numbers>
#include <random>

using namespace meniscus;
using namespace meniscus::springs;

namespace {

Preset quietGrid(const Values& knobs = {}, const QList<Values>& path = {})
{
    Preset preset = defaultPreset(springsType());
    preset.knobs["ghost.enabled"] = false;
    preset.knobs.insert(knobs);
    if (!path.isEmpty())
        preset.scene["pointer"] = path;
    return preset;
}

Values pathPoint(double t, double x, double y, bool click = false)
{
    return {{"t", t}, {"at", QList<double>{x, y}}, {"click", click}};
}

void tick(Simulation& simulation, int count = 1)
{
    PassCosts costs;
    for (int i = 0; i < count; ++i)
        simulation.step(costs);
}

/// The linear oscillator v' = (v − stiffness·d)·damping, d' = d + v', let go at d = 1.
double oscillatorAt(int ticks, double stiffness, double damping)
{
    const double decay = std::sqrt(damping);
    const double angle = std::acos((1 + damping - damping * stiffness) / (2 * decay));
    const double sine = ((1 - damping * stiffness) / decay - std::cos(angle)) / std::sin(angle);
    return std::pow(decay, ticks) * (std::cos(angle * ticks) + sine * std::sin(angle * ticks));
}

struct GridFactory : SimulationFactory
{
    void check(const Preset& /*preset*/) const override {}
    std::unique_ptr<Simulation> create(const Preset& preset) override
    {
        auto made = std::make_unique<SpringsSimulation>(preset);
        last = made.get();
        return made;
    }

    Simulation* last = nullptr;
};

} // namespace

class SpringsTest : public QObject
{
    Q_OBJECT

private slots:
    void oneSpringIsADampedOscillator()
    {
        SpringGrid grid({1, 1});
        grid.displace({0, 0}, {0.1, 0});
        for (int n = 1; n <= 200; ++n) {
            grid.pullSprings(0.05f, 0);
            grid.move(0.955f);
            COMPARE_WITHIN(grid.offset({0, 0}).x, 0.1 * oscillatorAt(n, 0.05, 0.955), 1e-6);
        }
    }

    void aStandingModeHasItsLaplaciansFrequencyAndEnergy()
    {
        const glm::dvec2 wave = std::numbers::pi * glm::dvec2(3.0 / 24, 2.0 / 14);
        const auto mode = [&](int x, int y) {
            return std::sin(wave.x * (x + 1)) * std::sin(wave.y * (y + 1));
        };
        const double stiffness = 0.05 + 0.3 * (4 - 2 * std::cos(wave.x) - 2 * std::cos(wave.y));
        SpringGrid grid({23, 13});
        for (int i = 0; i < 23 * 13; ++i)
            grid.displace({i % 23, i / 23}, {0, mode(i % 23, i / 23)});
        COMPARE_RELATIVE(grid.measure(0.05f, 0.3f, 0).energy(), stiffness / 2 * 24 * 14 / 4, 1e-5);
        for (int n = 1; n <= 200; ++n) {
            grid.pullSprings(0.05f, 0.3f);
            grid.move(1);
            COMPARE_WITHIN(grid.offset({19, 2}).y, mode(19, 2) * oscillatorAt(n, stiffness, 1), 1e-4);
        }
    }

    void aSwipeInOneTickLeavesNoGap()
    {
        // With an odd number of rows, the middle one lies right on the path.
        SpringsSimulation simulation(
            quietGrid({{"grid.columns", 55.0}, {"grid.rows", 55.0}, {"pointer.reach", 0.1}},
                      {pathPoint(0, 0, 0.5), pathPoint(kTickSeconds, 1, 0.5)}));
        tick(simulation);
        const Settings settings = settingsKnobs().read({});
        for (int i = 0; i < 55 * 55; ++i) {
            const int rowsAway = i / 55 - 27;
            const double nearness = std::max(1 - std::abs(rowsAway) / 55.0 / 0.1, 0.0);
            const double kept = settings.damping * nearness * nearness * (3 - 2 * nearness);
            const glm::vec2 offset = simulation.grid().offset({i % 55, i / 55});
            COMPARE_WITHIN(offset.x, kept * settings.wake, 1e-4);
            COMPARE_WITHIN(offset.y, kept * settings.push * (rowsAway < 0 ? -1 : 1), 1e-5);
        }
        QCOMPARE(simulation.measure()[1], 55 * 11);
    }

    void aRippleReachesUntouchedTiles()
    {
        const auto largestFarOffset = [](double coupling) {
            SpringsSimulation simulation(
                quietGrid({{"spring.coupling", coupling}}, {pathPoint(0, 0.5, 0.5, true)}));
            float largest = 0;
            for (int n = 0; n < 120; ++n) {
                tick(simulation);
                largest = std::max(largest, std::abs(simulation.grid().offset({50, 28}).x));
            }
            return largest;
        };
        QCOMPARE(largestFarOffset(0), 0);
        QVERIFY(largestFarOffset(0.3) > 1e-3);
    }

    void waterOvershootsMoreThanHoney()
    {
        const auto overshoot = [](const QString& name) {
            SpringsSimulation simulation(
                quietGrid({{"spring.damping", loadPreset(name, {&springsType()}).knobs["spring.damping"]}}));
            simulation.point({.present = true, .at = {0.5, 0.5}});
            tick(simulation, 300);
            const float held = simulation.grid().offset({31, 28}).x;
            simulation.point({});
            float least = 0;
            for (int n = 0; n < 120; ++n) {
                tick(simulation);
                least = std::min(least, simulation.grid().offset({31, 28}).x);
            }
            return -least / held;
        };
        QVERIFY(overshoot("springs-water") > 1.5 * overshoot("springs-honey"));
    }

    void aGridAtRestSleepsAndWakesOnInput()
    {
        SpringsSimulation simulation(quietGrid());
        tick(simulation);
        QVERIFY(simulation.isAsleep());
        simulation.point({.present = true, .click = true, .at = {0.3, 0.4}});
        QVERIFY(!simulation.isAsleep());
        tick(simulation, 60);
        QVERIFY(!simulation.isAsleep());

        tick(simulation, 1500);
        QVERIFY(simulation.isAsleep());
        QVERIFY(simulation.measure()[1] > 0); // the resting pointer holds its hole open

        simulation.point({});
        QVERIFY(!simulation.isAsleep());
        tick(simulation, 600);
        QVERIFY(simulation.isAsleep());
        QCOMPARE(simulation.measure(), (std::vector<double>{56 * 56, 0, 0}));
    }

    void theGhostStirsAtOnceAndYieldsToThePointer()
    {
        const Preset preset = defaultPreset(springsType());
        SpringsSimulation simulation(preset);
        tick(simulation);
        QVERIFY(simulation.measure()[2] > 0);

        const Settings settings = settingsKnobs().read({{"ghost.delay", 2.0}});
        Ghost ghost(1);
        QVERIFY(!ghost.nextStroke(settings, true).present);
        int quietTicks = 1;
        while (!ghost.nextStroke(settings, false).present && quietTicks < 1000)
            ++quietTicks;
        COMPARE_WITHIN(quietTicks, 120, 1);
    }

    void aPathGivesOneStateAtAnyFrameRate()
    {
        const Preset preset =
            quietGrid({}, {pathPoint(0, 0.1, 0.2), pathPoint(0.4, 0.8, 0.5, true), pathPoint(0.9, 0.3, 0.9)});
        SpringsSimulation direct(preset);
        tick(direct, 60);
        for (const int rate : {30, 60, 144}) {
            GridFactory factory;
            Lab lab({&springsType()}, preset);
            lab.attach(factory);
            lab.setPlaying(true);
            for (int frame = 0; frame < rate; ++frame)
                lab.advance(1.0 / rate);
            QCOMPARE(factory.last->stateHash(), direct.stateHash());
            lab.advance(10);
            QVERIFY(lab.current().run.steps <= 66); // a stall drops its backlog
        }
    }

    void aSavedStateContinuesBitForBit()
    {
        const Preset preset = defaultPreset(springsType());
        SpringsSimulation first(preset);
        SpringsSimulation second(preset);
        tick(first, 50);
        QVERIFY(first.stateHash() != second.stateHash());
        second.restoreState(first.saveState());
        tick(first, 50);
        tick(second, 50);
        QCOMPARE(second.saveState(), first.saveState());
        QVERIFY_THROWS_EXCEPTION(Error, second.restoreState(first.saveState().chopped(4)));
    }

    void anyAllowedSettingsStayBounded()
    {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed)
        std::uniform_real_distribution<double> unit;
        for (int trial = 0; trial < 150; ++trial) {
            Values knobs{{"grid.columns", double(1 + random() % 30)},
                         {"grid.rows", double(1 + random() % 30)}};
            // Half of the values lie on a limit.
            for (const Knob& knob : settingsKnobs().knobs())
                if (knob.type == Knob::Type::Number)
                    knobs[knob.key] =
                        std::lerp(knob.min, knob.max, std::clamp(2 * unit(random) - 0.5, 0.0, 1.0));
            SpringsSimulation simulation(quietGrid(knobs));
            for (int n = 0; n < 1000; ++n) {
                simulation.point({true, n % 7 == 0, {unit(random), unit(random)}});
                tick(simulation);
            }
            QVERIFY2(simulation.measure()[2] < 1e5, qPrintable(QString::number(trial)));
        }
    }
};

QTEST_GUILESS_MAIN(SpringsTest)
#include "springs_test.moc"
