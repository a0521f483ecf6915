// The droplets keep what they must, stay lively, and repeat at any frame rate.
#include "core/error.h"
#include "core/glass/glass_simulation.h"
#include "core/preset/preset_file.h"
#include "tests/support/checks.h"
#include "tests/support/fake_lab.h"

#include <glm/geometric.hpp>

#include <random>
#include <set>

using namespace meniscus;
using namespace meniscus::glass;

namespace {

Preset glassWith(const Values& knobs = {})
{
    Preset preset = defaultPreset(glassType());
    preset.knobs.insert(knobs);
    return preset;
}

/// Nothing drives or brakes the droplets.
Preset coasting(const Values& knobs = {})
{
    Preset preset =
        glassWith({{"droplets.wander", 0.0}, {"droplets.drag", 0.0}, {"droplets.split_speed", 20.0}});
    preset.knobs.insert(knobs);
    return preset;
}

Preset swiped(const Values& knobs = {})
{
    Preset preset = glassWith(knobs);
    preset.scene["pointer"] = {{{"t", 0.1}, {"at", QList<double>{0.1, 0.2}}},
                               {{"t", 0.5}, {"at", QList<double>{0.6, 0.6}}, {"click", true}},
                               {{"t", 0.9}, {"at", QList<double>{0.9, 0.1}}}};
    return preset;
}

void stepGlass(Simulation& glass, int steps)
{
    PassCosts costs;
    for (int i = 0; i < steps; ++i)
        glass.step(costs);
}

struct GlassFactory : SimulationFactory
{
    void check(const Preset&) const override {}
    std::unique_ptr<Simulation> create(const Preset& preset) override
    {
        return std::make_unique<GlassSimulation>(preset);
    }
};

} // namespace

class GlassTest : public QObject
{
    Q_OBJECT

private slots:
    void aMergeKeepsAreaMomentumAndCentre()
    {
        GlassSimulation glass(coasting(),
                              {{.position = {0.8, 0.5}, .velocity = {0.1, 0}, .radius = 0.04},
                               {.position = {0.9, 0.5}, .velocity = {-0.1, 0.05}, .radius = 0.03}});
        stepGlass(glass, 100);
        QCOMPARE(glass.droplets().size(), 1);
        const Droplet& one = glass.droplets().front();
        COMPARE_WITHIN(one.radius, 0.05, 1e-12);
        // The areas are as 16 to 9.
        COMPARE_WITHIN(one.velocity.x, 0.028, 1e-12);
        COMPARE_WITHIN(one.velocity.y, 0.018, 1e-12);
        COMPARE_WITHIN(one.position.x, 0.836 + 0.8 * 0.028, 1e-12);
        QCOMPARE(glass.measure()[2], 1);
    }

    void aSplitHalvesTheAreaAcrossTheTravel()
    {
        GlassSimulation glass(coasting({{"droplets.split_speed", 0.15}}),
                              {{.position = {0.5, 0.5}, .velocity = {0.2, 0}, .radius = 0.06}});
        stepGlass(glass, 100);
        QCOMPARE(glass.measure()[2], 0);
        QCOMPARE(glass.droplets().size(), 2);
        const Droplet& a = glass.droplets()[0];
        const Droplet& b = glass.droplets()[1];
        COMPARE_WITHIN(a.radius * a.radius, 0.0018, 1e-15);
        QCOMPARE(b.radius, a.radius);
        QCOMPARE(a.position.x, b.position.x);
        COMPARE_WITHIN(std::abs(a.position.y - b.position.y), 2 * 0.8 * 0.2 * 99 * 0.008, 1e-12);
    }

    void theLimitAndTheLeastRadiusHold()
    {
        Preset preset = glassWith({{"droplets.split_speed", 0.0}, {"droplets.variety", 0.0}});
        GlassSimulation glass(preset);
        const double area = glass.measure()[1];
        size_t most = 0;
        for (int step = 0; step < 500; ++step) {
            stepGlass(glass, 1);
            most = std::max(most, glass.droplets().size());
        }
        QCOMPARE(most, 40);

        preset.knobs["droplets.max"] = 4000.0;
        glass.apply(preset);
        stepGlass(glass, 500);
        QVERIFY(glass.droplets().size() > 40);
        QVERIFY(std::ranges::min(glass.droplets(), {}, &Droplet::radius).radius >=
                0.4999 * glass.meanRadius());

        preset.knobs["droplets.max"] = 5.0;
        glass.apply(preset);
        QCOMPARE(glass.droplets().size(), 5);
        COMPARE_RELATIVE(glass.measure()[1], area, 1e-12);
        QCOMPARE(GlassSimulation(preset).takeWarnings().size(), 1);
    }

    void aTrailIsCriticallyDampedAndNeverRings()
    {
        for (const double stiffness : {1e-3, 0.004, 0.2, 1.0}) {
            for (const double damping : {0.1, 0.9, 1.0}) {
                const Settings settings =
                    settingsKnobs().read({{"trail.stiffness", stiffness}, {"trail.damping", damping}});
                const double root = 1 / (1 + std::sqrt(stiffness));
                Trail trail;
                for (int n = 1; n <= 2000; ++n) {
                    trail.chase({1, 0}, settings);
                    QVERIFY(trail.rate.x >= -1e-15 && trail.offset.x <= 1 + 1e-15);
                    if (damping == 1)
                        COMPARE_WITHIN(1 - trail.offset.x, (1 + n * (1 - root)) * std::pow(root, n), 1e-10);
                }
            }
        }
    }

    void aSwipeWithinOneStepPushesAllAlongIt()
    {
        GlassSimulation glass(
            coasting(), {{.position = {0.9, 0.6}, .radius = 0.02}, {.position = {0.9, 0.1}, .radius = 0.02}});
        for (const double x : {0.0, 1.0}) {
            glass.point({.present = true, .at = {x, 0.5}});
            stepGlass(glass, 1);
        }
        // The smoothstep of 1 − 0.1 / 0.25 is 0.648.
        COMPARE_WITHIN(glass.droplets()[0].velocity.y, 3 * 0.648 * 0.008, 1e-12);
        QCOMPARE(glass.droplets()[1].velocity, glm::dvec2(0));
    }

    void theGridFindsEveryPairWithFewComparisons()
    {
        std::vector<Droplet> droplets =
            GlassSimulation(glassWith({{"droplets.count", 1000.0}, {"droplets.max", 1000.0}})).droplets();
        droplets[7].radius = 0.2;
        std::set<std::pair<int, int>> expected;
        for (int i = 0; i < 1000; ++i)
            for (int j = i + 1; j < 1000; ++j)
                if (glm::distance(droplets[i].position, droplets[j].position) <
                    3 * (droplets[i].radius + droplets[j].radius))
                    expected.emplace(i, j);
        const Neighbours found = findNeighbours(droplets, 3, {16.0 / 9, 1});
        QVERIFY(expected.size() > 1000);
        QCOMPARE(found.pairs.size(), expected.size());
        for (const auto& [i, j] : found.pairs)
            QCOMPARE(expected.erase({std::min(i, j), std::max(i, j)}), 1);
        QCOMPARE_LT(found.comparisons, 20 * 1000);
    }

    void theDefaultStaysLivelyForAMinute()
    {
        for (const double seed : {1, 2, 3}) {
            Preset preset = loadPreset("glass", {&glassType()});
            preset.knobs["random.seed"] = seed;
            GlassSimulation glass(preset);
            std::vector<double> before = glass.measure();
            for (int tenSeconds = 0; tenSeconds < 6; ++tenSeconds) {
                stepGlass(glass, 1250);
                const std::vector<double> now = glass.measure();
                COMPARE_RELATIVE(now[1], 0.09 * 16 / 9, 1e-12);
                QVERIFY(now[2] > before[2] && now[3] > before[3]);
                QCOMPARE_GE(now[0], 8);
                QCOMPARE_LE(now[0], 32);
                before = now;
            }
        }
    }

    void aPathGivesTheSameStateAtAnyFrameRate()
    {
        GlassSimulation expected(swiped());
        GlassSimulation untouched(glassWith());
        stepGlass(expected, 125);
        stepGlass(untouched, 125);
        QVERIFY(expected.measure() != untouched.measure());
        for (const int rate : {30, 60, 144}) {
            GlassFactory factory;
            Lab lab({&glassType()}, swiped());
            lab.attach(factory);
            lab.setPlaying(true);
            for (int frame = 0; frame < rate; ++frame)
                lab.advance(1.0 / rate);
            lab.advance(0); // a busy machine can cut a turn short
            QCOMPARE(lab.current().run.steps, 125);
            QCOMPARE(test::stateHashIn(lab), expected.stateHash());

            lab.advance(5);
            lab.advance(0);
            QCOMPARE(lab.current().run.steps, 125 + 6);
        }
    }

    void aSavedStateContinuesBitForBit()
    {
        GlassSimulation first(swiped());
        GlassSimulation second(swiped());
        stepGlass(first, 50);
        second.restoreState(first.saveState());
        QVERIFY_THROWS_EXCEPTION(Error, second.restoreState(first.saveState().chopped(3)));
        stepGlass(first, 100);
        stepGlass(second, 100);
        QCOMPARE(second.saveState(), first.saveState());
    }

    void randomSettingsStayFinite()
    {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): a failure must repeat
        for (int trial = 0; trial < 40; ++trial) {
            Preset preset = swiped();
            for (const Knob& knob : glassType().knobs) {
                if (!knob.isNumeric())
                    continue;
                // A quarter of the values are at each limit.
                const double share = std::clamp(double(random() % 2001) / 1000 - 0.5, 0.0, 1.0);
                const double value = std::lerp(knob.min, knob.key == "droplets.max" ? 200 : knob.max, share);
                preset.knobs[knob.key] = knob.type == Knob::Type::Integer ? std::round(value) : value;
            }
            const Settings settings = settingsKnobs().read(preset.knobs);
            GlassSimulation glass(preset);
            stepGlass(glass, 150);
            COMPARE_RELATIVE(glass.measure()[1], settings.coverage * settings.aspect, 1e-9);
            QVERIFY(std::ssize(glass.droplets()) <= settings.maxCount);
            for (const Blob& blob : blobsOf(glass.droplets(), opticsKnobs().read(preset.knobs), 0.5))
                QVERIFY(std::isfinite(blob.center.x + blob.center.y + blob.radiusSquared));
        }
    }
};

QTEST_GUILESS_MAIN(GlassTest)
#include "glass_test.moc"
