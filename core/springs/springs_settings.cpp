#include "core/springs/springs_settings.h"

#include "core/model/picture_look.h"
#include "core/model/pointer.h"

#include <algorithm>
#include <cmath>

namespace meniscus::springs {
namespace {

void addGrid(KnobTable<Settings>& t)
{
    t.group("Grid", Knob::Effect::Restart);
    t.add(&Settings::columns, "grid.columns", "Columns", 56)
        .limits(1, 2048)
        .logSlider(8, 512)
        .help("How many tiles lie side by side.");
    t.add(&Settings::rows, "grid.rows", "Rows", 56)
        .limits(1, 2048)
        .logSlider(8, 512)
        .help("How many tiles lie above one another.");
    addSeedKnob(t, &Settings::seed);

    // The step is stable while home + 8·coupling < 4, which these limits keep at any damping.
    t.group("Springs");
    t.add(&Settings::home, "spring.home", "Home spring", 0.05)
        .limits(0.001, 0.3)
        .logSlider(0.002, 0.3)
        .help("How hard a tile is pulled back to its place.");
    t.add(&Settings::coupling, "spring.coupling", "Coupling", 0.3)
        .limits(0, 0.45)
        .help("How hard a tile is pulled along by its four neighbours. It makes the ripples.");
    t.add(&Settings::damping, "spring.damping", "Damping", 0.955)
        .limits(0, 0.999)
        .slider(0.8, 0.99)
        .ends("Honey", "Water")
        .help("The share of its velocity that a tile keeps in a tick. 0.845 oozes home, and 0.955 rings.");
}

void addStirring(KnobTable<Settings>& t)
{
    t.group("Pointer");
    t.add(&Settings::reach, "pointer.reach", "Reach", 0.15)
        .limits(0.005, 1)
        .slider(0.02, 0.4)
        .help("How far from the pointer tiles feel it, as a share of the grid's longer side.");
    t.add(&Settings::push, "pointer.push", "Push", 0.009)
        .limits(0, 0.1)
        .slider(0, 0.025)
        .help("The acceleration away from the pointer, in sides of the grid for a tick squared.");
    t.add(&Settings::wake, "pointer.wake", "Wake", 0.09)
        .limits(0, 1)
        .slider(0, 0.4)
        .help("The share of the pointer's motion that tiles take up in a tick.");
    t.add(&Settings::click, "pointer.click", "Click", 0.05)
        .limits(0, 0.5)
        .slider(0, 0.15)
        .help("The outward speed that a click or a tap gives, in sides of the grid a tick.");

    t.group("Ghost");
    t.add(&Settings::ghostEnabled, "ghost.enabled", "Ghost", true)
        .help("An invisible pointer stirs the grid while nobody does. Turn it off for less motion.");
    t.add(&Settings::ghostStrength, "ghost.strength", "Strength", 0.8)
        .limits(0, 2)
        .inactiveWhen("ghost.enabled", false, "The ghost is off.")
        .help("Its push and wake, relative to the real pointer's.");
    t.add(&Settings::ghostLoopSeconds, "ghost.loop", "Loop", 9)
        .unit("s")
        .limits(1, 600)
        .logSlider(3, 60)
        .inactiveWhen("ghost.enabled", false, "The ghost is off.")
        .help("The time that it takes to go round its path.");
    t.add(&Settings::ghostDelaySeconds, "ghost.delay", "Delay", 3)
        .unit("s")
        .limits(0.1, 600)
        .logSlider(0.5, 30)
        .inactiveWhen("ghost.enabled", false, "The ghost is off.")
        .help("It returns when the real pointer has been quiet for this long.");

    t.group("Rest");
    t.add(&Settings::sleepEnergy, "rest.energy", "Sleep below", 1e-8)
        .limits(0, 1e-3)
        .logSlider(1e-12, 1e-4)
        .zeroIs("never")
        .help("With less energy than this, a grid that nothing stirs stops stepping. 0 never sleeps.");
    t.add(&Settings::displacedBeyond, "rest.offset", "Displaced beyond", 0.002)
        .limits(0, 1)
        .logSlider(1e-4, 0.1)
        .help("A tile counts as displaced this far from home, as a share of the grid's longer side.");
}

void addTiles(KnobTable<Look>& t)
{
    t.group("Tiles", Knob::Effect::Display);
    t.add(&Look::shape, "tiles.shape", "Shape", TileShape::Squares)
        .choices({"squares", "dots", "lines", "letters", "image"})
        .help("What each tile shows.");
    t.add(&Look::fills, "tiles.fill", "Fill the picture", false)
        .help("Enlarges the grid to cover the picture, which crops two of its sides. Else all of it shows.");
    t.add(&Look::text, "tiles.text", "Text", "MENISCUS")
        .activeWhen("tiles.shape", "letters", "The tiles are not letters.")
        .help("One character a tile, repeated to fill the grid. Any script will do.");
    t.add(&Look::font, "tiles.font", "Font", "")
        .activeWhen("tiles.shape", "letters", "The tiles are not letters.")
        .help("A font family, or nothing for the system's. Other fonts supply the characters that it lacks.");
    t.add(&Look::image, "tiles.image", "Image", "")
        .file()
        .help("For the shape image, the picture to cut into tiles, cropped to the grid. Without one, a "
              "sunset is painted.");
    t.add(&Look::gap, "tiles.gap", "Gap", 0.18)
        .limits(0, 0.9)
        .help("The space between tiles, as a share of the distance between their centres.");
    t.add(&Look::rounding, "tiles.rounding", "Rounding", 0.3)
        .limits(0, 1)
        .help("How round the corners of squares and of an image's pieces are.");
    t.add(&Look::tiltDegrees, "tiles.tilt", "Tilt", 50)
        .unit("°")
        .limits(0, 180)
        .slider(0, 90)
        .help("The most that a tile turns with its offset and velocity.");
    t.add(&Look::shrink, "tiles.shrink", "Shrink", 0.35)
        .limits(0, 1)
        .help("The most that a tile shrinks with its speed.");
    t.add(&Look::offsetRange, "tiles.offset_range", "Offset range", 0.028)
        .limits(1e-4, 1)
        .logSlider(0.005, 0.2)
        .help(
            "The offset that gets the peak colour and the full tilt, as a share of the grid's longer side.");
    t.add(&Look::speedRange, "tiles.speed_range", "Speed range", 0.01)
        .limits(1e-5, 1)
        .logSlider(0.001, 0.05)
        .help("The speed that shrinks a tile fully, in sides of the grid a tick.");
}

void addColors(KnobTable<Look>& t)
{
    t.group("Dark theme", Knob::Effect::Display);
    t.add(&Look::darkGround, "dark.ground", "Ground", {0x070b13})
        .help("Behind the tiles, in the dark theme.");
    t.add(&Look::darkRest, "dark.rest", "At rest", {0x172742}).help("A tile at home.");
    t.add(&Look::darkMiddle, "dark.middle", "Middle", {0x1286a3}).help("Half way up the ramp.");
    t.add(&Look::darkPeak, "dark.peak", "Peak", {0x6dfbe0}).help("A tile far from home.");

    t.group("Light theme", Knob::Effect::Display);
    t.add(&Look::lightGround, "light.ground", "Ground", {0xf2f6f8})
        .help("Behind the tiles, in the light theme.");
    t.add(&Look::lightRest, "light.rest", "At rest", {0x2a3f63}).help("A tile at home.");
    t.add(&Look::lightMiddle, "light.middle", "Middle", {0x0f86a6}).help("Half way up the ramp.");
    t.add(&Look::lightPeak, "light.peak", "Peak", {0x10d6b8}).help("A tile far from home.");
}

/// As many tiles as a square with this side has, in the grid's own proportions.
QualityLevel levelOfSide(const char* name, double side)
{
    return {
        name, [side](const Preset& preset) {
            const Settings settings = settingsKnobs().read(preset.knobs);
            const double scale = side / std::sqrt(double(settings.columns) * settings.rows);
            const auto scaled = [&](int count) { return std::clamp(std::round(count * scale), 1.0, 2048.0); };
            return Values{{"grid.columns", scaled(settings.columns)}, {"grid.rows", scaled(settings.rows)}};
        }};
}

} // namespace

const KnobTable<Settings>& settingsKnobs()
{
    static const auto table = [] {
        KnobTable<Settings> t;
        addGrid(t);
        addStirring(t);
        return t;
    }();
    return table;
}

const KnobTable<Look>& lookKnobs()
{
    static const auto table = [] {
        KnobTable<Look> t;
        addTiles(t);
        addColors(t);
        return t;
    }();
    return table;
}

const SimulationType& springsType()
{
    static const SimulationType type{
        .key = "springs",
        .label = "Spring grid",
        .defaultPreset = "springs-water",
        .knobs = joinKnobs(settingsKnobs(), lookKnobs(), pictureKnobs()),
        .scene = {pointerPathList()},
        .check = [](const Preset& preset) { const PointerSource checked(preset.scene); },
        .stepSeconds = [](const Preset&) { return kTickSeconds; },
        .reducedMotion = {{"ghost.enabled", false}},
        .qualityLevels = {levelOfSide("Low", 28), levelOfSide("Medium", 56), levelOfSide("High", 112),
                          levelOfSide("Ultra", 224)},
    };
    return type;
}

} // namespace meniscus::springs
