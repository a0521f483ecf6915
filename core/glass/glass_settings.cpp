#include "core/glass/glass_settings.h"

#include "core/model/picture_look.h"
#include "core/model/pointer.h"

#include <algorithm>
#include <cmath>

namespace meniscus::glass {
namespace {

using Table = KnobTable<Settings>;

constexpr int kMostDroplets = 4000;

void addStart(Table& t)
{
    t.group("Start", Knob::Effect::Restart);
    t.add(&Settings::count, "droplets.count", "Droplets", 28)
        .limits(1, kMostDroplets)
        .logSlider(1, 1000)
        .help("How many droplets there are at the start, up to the limit.");
    t.add(&Settings::coverage, "droplets.coverage", "Coverage", 0.09)
        .limits(0.001, 0.5)
        .slider(0.01, 0.2)
        .help("The droplets' total area, as a share of the picture's. Their fields add up, so the glass "
              "covers more.");
    t.add(&Settings::variety, "droplets.variety", "Variety of size", 0.5)
        .limits(0, 0.9)
        .help("How far radii differ from their mean at the start, as a share of it.");
    t.add(&Settings::aspect, "picture.aspect", "Aspect ratio", 16.0 / 9)
        .limits(0.25, 4)
        .help("The picture's width over its height. The window's shape never changes it.");
    addSeedKnob(t, &Settings::seed);
}

void addMotion(Table& t)
{
    t.group("Motion");
    t.add(&Settings::wander, "droplets.wander", "Wander", 0.15)
        .unit("heights/s²")
        .limits(0, 10)
        .slider(0, 0.6)
        .help("The drive along a droplet's heading, at the mean starting radius. It grows with the root of "
              "the radius.");
    t.add(&Settings::turning, "droplets.turning", "Turning", 0.7)
        .unit("rad/s")
        .limits(0, 20)
        .slider(0, 3)
        .help("How fast headings typically drift.");
    t.add(&Settings::drag, "droplets.drag", "Drag", 1.5)
        .unit("1/s")
        .limits(0, 50)
        .slider(0, 6)
        .help("The rate at which a droplet loses speed.");
    t.add(&Settings::maxSpeed, "droplets.max_speed", "Top speed", 0.9)
        .unit("heights/s")
        .limits(0.01, 10)
        .slider(0.05, 2)
        .help("No droplet moves faster.");
    t.add(&Settings::bounce, "droplets.bounce", "Bounce", 0.7)
        .limits(0, 1)
        .help("The share of its speed towards an edge that a droplet comes back with.");
    t.add(&Settings::tension, "droplets.tension", "Tension", 0.12)
        .unit("heights/s²")
        .limits(0, 10)
        .slider(0, 1)
        .help("The pull between near droplets.");
    t.add(&Settings::tensionReach, "droplets.tension_reach", "Reach of tension", 2.2)
        .limits(1, 6)
        .help("The distance at which the pull ends, in sums of the two radii.");
}

void addMerging(Table& t)
{
    t.group("Merging and splitting");
    t.add(&Settings::maxCount, "droplets.max", "Droplet limit", 40)
        .limits(1, kMostDroplets)
        .logSlider(1, 1000)
        .help(
            "Nothing splits at this count. Lowering it merges the smallest droplets into their neighbours.");
    t.add(&Settings::mergeDistance, "droplets.merge_distance", "Merge distance", 0.6)
        .limits(0, 1)
        .help("Two droplets merge when nearer than this share of the sum of their radii.");
    t.add(&Settings::splitSpeed, "droplets.split_speed", "Split speed", 0.125)
        .unit("heights/s")
        .limits(0, 20)
        .slider(0.02, 1)
        .help("A faster droplet splits in two.");
    t.add(&Settings::splitCarry, "droplets.split_carry", "Speed carried on", 0.5)
        .limits(0, 1)
        .help("The share of a droplet's velocity that its halves keep.");
    t.add(&Settings::splitKick, "droplets.split_kick", "Speed apart", 0.8)
        .limits(0, 2)
        .help("The sideways speed of each half, as a share of the droplet's speed.");
    t.add(&Settings::splitRest, "droplets.split_rest", "Rest after a split", 1)
        .unit("s")
        .limits(0.05, 10)
        .slider(0.05, 3)
        .help("For this long the halves don't pull, merge or split.");
    t.add(&Settings::leastRadius, "droplets.least_radius", "Least radius", 0.5)
        .limits(0.05, 4)
        .slider(0.05, 1.5)
        .help("No split makes a smaller droplet. It is a share of the mean starting radius.");
}

void addPointer(Table& t)
{
    t.group("Pointer");
    t.add(&Settings::pointerReach, "pointer.reach", "Reach", 0.25)
        .unit("heights")
        .limits(0.01, 2)
        .slider(0.05, 0.6)
        .help("The push fades to nothing at this distance from the pointer's path.");
    t.add(&Settings::pointerPush, "pointer.push", "Push", 3)
        .unit("heights/s²")
        .limits(-50, 50)
        .slider(-5, 10)
        .help("How hard the pointer drives droplets away. Below 0 it draws them in.");
    t.add(&Settings::pointerBurst, "pointer.burst", "Click burst", 0.8)
        .unit("heights/s")
        .limits(0, 10)
        .slider(0, 2)
        .help("The outward speed that a click gives to droplets within reach.");
}

void addTrailSpring(Table& t)
{
    t.group("Trails");
    t.add(&Settings::trailStiffness, "trail.stiffness", "Stiffness", 0.004)
        .limits(1e-5, 1)
        .logSlider(2e-4, 0.2)
        .help("How quickly a tail follows a change of course.");
    t.add(&Settings::trailDamping, "trail.damping", "Damping", 1)
        .limits(0.1, 1)
        .ends("sluggish", "critical")
        .help("The velocity that the tail's spring keeps, as a share of the most that never rings.");
}

/// The start keeps its share of the limit.
QualityLevel levelOfLimit(const char* name, double limit)
{
    return {name, [limit](const Preset& preset) {
                const Settings settings = settingsKnobs().read(preset.knobs);
                const double count = std::round(settings.count * limit / settings.maxCount);
                return Values{{"droplets.count", std::clamp(count, 1.0, limit)}, {"droplets.max", limit}};
            }};
}

} // namespace

const KnobTable<Settings>& settingsKnobs()
{
    static const auto table = [] {
        Table t;
        addStart(t);
        addMotion(t);
        addMerging(t);
        addPointer(t);
        addTrailSpring(t);
        return t;
    }();
    return table;
}

const SimulationType& glassType()
{
    static const SimulationType type{
        .key = "glass",
        .label = "Metaball glass",
        .defaultPreset = "glass",
        .knobs = joinKnobs(settingsKnobs(), opticsKnobs(), artworkKnobs(), pictureKnobs()),
        .scene = {pointerPathList()},
        .check = [](const Preset& preset) { const PointerSource checked(preset.scene); },
        .stepSeconds = [](const Preset&) { return kStepSeconds; },
        .qualityLevels = {levelOfLimit("Low", 20), levelOfLimit("Medium", 40), levelOfLimit("High", 160),
                          levelOfLimit("Ultra", 640)},
    };
    return type;
}

} // namespace meniscus::glass
