#include "core/tank/stage_look.h"

#include "core/tank/quantities.h"

namespace meniscus::tank {
namespace {

void addLayers(KnobTable<StageLook>& t)
{
    t.add(&StageLook::view, "render.view", "Show", StageLook::View::Surface)
        .choices({"surface", "particles", "grid"})
        .help("The water's surface, the particles that carry it, or a slice of the grid that the pressure is "
              "solved on.");
    t.add(&StageLook::withSurface, "render.with_surface", "With the surface", false)
        .inactiveWhen("render.view", QString("surface"), "It is shown already.")
        .help("Adds the surface, as a skin that can be seen through.");
    t.add(&StageLook::withParticles, "render.with_particles", "With particles", false)
        .inactiveWhen("render.view", QString("particles"), "They are shown already.")
        .help("Adds the particles. Those in front of a slice are left out.");
    t.add(&StageLook::withSlice, "render.with_slice", "With a slice", false)
        .inactiveWhen("render.view", QString("grid"), "It is shown already.")
        .help("Adds a slice of the grid.");
    t.add(&StageLook::seeds, "streamlines.from", "Streamlines from", StageLook::Seeds::None)
        .choices({"none", "water", "slice", "ruler"})
        .help("Where lines that follow the present velocity start. Those from the slice stay in its plane.");
    t.add(&StageLook::solidTint, "solids.color_by", "Colour solids by", "none")
        .choices(QStringList{"none"} + flowQuantities())
        .help("Colours the wet parts of the solids by the water beside them.");
}

} // namespace

const KnobTable<StageLook>& stageKnobs()
{
    static const auto table = [] {
        KnobTable<StageLook> t;
        t.group("View", Knob::Effect::Display);
        addLayers(t);
        t.add(&StageLook::projection, "render.projection", "Projection", StageLook::Projection::Perspective)
            .choices({"perspective", "orthographic"})
            .help("In an orthographic picture, lengths can be compared anywhere.");
        t.add(&StageLook::resolution, "render.resolution", "Resolution", 0)
            .limits(0, 1)
            .zeroIs("auto")
            .help("The share of the pixels along each side that are traced. 0 is all, but fewer while the "
                  "window plays on software Vulkan.");
        t.add(&StageLook::clip, "clip.axis", "Cut open along", StageLook::Clip::None)
            .choices({"none", "x", "y", "z"})
            .help("Leaves out what lies beyond a plane across this axis.");
        t.add(&StageLook::clipAt, "clip.position", "Cut at", 0.5)
            .limits(0, 1)
            .inactiveWhen("clip.axis", QString("none"), "Nothing is cut.")
            .help("Where the plane lies, as a share of the tank's side.");
        t.add(&StageLook::clipFlipped, "clip.flip", "Keep the far side", false)
            .inactiveWhen("clip.axis", QString("none"), "Nothing is cut.")
            .help("Keeps the part beyond the plane instead.");

        t.group("Stage", Knob::Effect::Display);
        t.add(&StageLook::shadow, "stage.shadow", "Shadow", 0.5)
            .limits(0, 1)
            .help("How dark the shadows on the floor are.");
        t.add(&StageLook::glass, "stage.glass", "Glass", true).help("Draws the tank's panes and edges.");
        t.add(&StageLook::axes, "stage.axes", "Axes", true)
            .help("x is red, y green and z blue. Each is one floor square long. A plumb line shows while the "
                  "tank moves.");
        t.add(&StageLook::probes, "stage.probes", "Probes", true).help("Marks the probes that have a place.");
        return t;
    }();
    return table;
}

const KnobTable<WaterLook>& waterKnobs()
{
    static const auto table = [] {
        KnobTable<WaterLook> t;
        t.group("Surface", Knob::Effect::Display);
        t.add(&WaterLook::tint, "water.color_by", "Colour by", "none")
            .choices(QStringList{"none"} + flowQuantities())
            .help("Colours the surface, and the water at the glass, by a quantity.");
        t.add(&WaterLook::opacity, "water.opacity", "Opacity", 0)
            .limits(0, 1)
            .zeroIs("auto")
            .help("How much the surface hides of what is shown in the water. 0 chooses it by what that is.");
        t.add(&WaterLook::color, "water.color", "Colour", Rgb{0x8fd4f5})
            .help("What is left of white light after the clarity's length of water.");
        t.add(&WaterLook::clarity, "water.clarity", "Clarity", 0)
            .unit("m")
            .limits(0, 1e6)
            .slider(0, 2)
            .zeroIs("auto")
            .help("0 is a third of the tank's height.");
        t.add(&WaterLook::haze, "water.haze", "Haze", 0.2)
            .limits(0, 1)
            .help("How much of the light that the water takes comes back in its own colour.");
        t.add(&WaterLook::refraction, "water.refraction", "Refractive index", 1.33)
            .limits(1, 2.5)
            .help("At 1 the light goes straight.");
        t.add(&WaterLook::reflection, "water.reflection", "Reflection", 1)
            .limits(0, 4)
            .help("The brightness of the sky and the sun in the surface.");
        t.add(&WaterLook::smoothing, "water.smoothing", "Smoothing", 1)
            .limits(0, 1)
            .help("Evens out the grain of the particles. Drops and thin sheets are spared.");
        return t;
    }();
    return table;
}

} // namespace meniscus::tank
