#include "core/tank/inspection_look.h"

namespace meniscus::tank {
namespace {

KnobBuilder ofParticles(KnobBuilder knob)
{
    return knob.activeWhen("render.view", QString("particles"), "The particles are not shown.");
}

KnobBuilder ofGrid(KnobBuilder knob)
{
    return knob.activeWhen("render.view", QString("grid"), "The grid is not shown.");
}

KnobBuilder ofBoth(KnobBuilder knob)
{
    return knob.inactiveWhen("render.view", QString("surface"), "The surface has no colour scale.");
}

void addParticleLook(KnobTable<InspectionLook>& t)
{
    t.group("Particles", Knob::Effect::Display);
    ofParticles(t.add(&InspectionLook::tint, "render.color_by", "Colour by", InspectionLook::Tint::Speed))
        .choices({"speed", "pressure", "vorticity", "start_x", "start_y", "start_z"})
        .help("The last three are where a particle started, which shows mixing. Water that came later is "
              "grey.");
    ofParticles(t.add(&InspectionLook::particleSize, "render.particle_size", "Particle size", 1.25))
        .limits(0.05, 8)
        .slider(0.2, 2.5)
        .help("The drawn diameter, relative to the spacing of the particles.");
    ofParticles(t.add(&InspectionLook::occlusion, "render.occlusion", "Occlusion", 0.7))
        .limits(0, 1)
        .help("How much darker the hollows between particles are.");
}

void addGridLook(KnobTable<InspectionLook>& t)
{
    t.group("Grid slice", Knob::Effect::Display);
    ofGrid(t.add(&InspectionLook::slice, "slice.quantity", "Quantity", InspectionLook::Slice::Pressure))
        .choices({"pressure", "speed", "divergence", "density", "cell_type"})
        .help("What colours the cells. The divergence is what the pressure solve had to take out.");
    ofGrid(t.add(&InspectionLook::sliceAxis, "slice.axis", "Across", InspectionLook::Axis::Z))
        .choices({"x", "y", "z"})
        .help("The axis that the slice lies across.");
    ofGrid(t.add(&InspectionLook::sliceAt, "slice.position", "Position", 0.5))
        .limits(0, 1)
        .help("Where the slice lies, as a share of the tank's side.");
    ofGrid(t.add(&InspectionLook::arrows, "slice.arrows", "Arrows", true))
        .help("Shows the velocity in the slice's plane. An arrow is longest at the speed range.");
    ofGrid(t.add(&InspectionLook::arrowSpacing, "slice.arrow_spacing", "Arrow spacing", 0))
        .unit("cells")
        .limits(0, 1000)
        .slider(0, 16)
        .zeroIs("auto")
        .help("0 puts about 24 arrows along the slice.");
    ofGrid(t.add(&InspectionLook::voxels, "slice.voxels", "Voxels", InspectionLook::Voxels::Behind))
        .choices({"none", "behind", "all"})
        .help("Draws the liquid cells as cubes: those behind the slice, or all of them and no slice.");
}

void addRanges(KnobTable<InspectionLook>& t)
{
    t.group("Colour scales", Knob::Effect::Display);
    ofBoth(t.add(&InspectionLook::speedRange, "render.speed_range", "Speed range", 0))
        .unit("m/s")
        .limits(0, 1e4)
        .slider(0, 10)
        .zeroIs("auto")
        .help("The speed that gets the brightest colour. 0 takes it from the scene's height and velocities.");
    ofBoth(t.add(&InspectionLook::pressureRange, "render.pressure_range", "Pressure range", 0))
        .unit("Pa")
        .limits(0, 1e12)
        .slider(0, 3e4)
        .zeroIs("auto")
        .help("The pressure that gets the brightest colour. 0 takes it from the scene's depth.");
    ofParticles(t.add(&InspectionLook::vorticityRange, "render.vorticity_range", "Vorticity range", 0))
        .unit("1/s")
        .limits(0, 1e9)
        .slider(0, 200)
        .zeroIs("auto")
        .help("The vorticity that gets the brightest colour. 0 takes it from the scene and the cell size.");
    ofGrid(t.add(&InspectionLook::divergenceRange, "render.divergence_range", "Divergence range", 0))
        .unit("1/s")
        .limits(0, 1e9)
        .slider(0, 50)
        .zeroIs("auto")
        .help("The scale runs from minus this to this. 0 takes it from the scene and the cell size.");
}

} // namespace

const KnobTable<InspectionLook>& inspectionKnobs()
{
    static const auto table = [] {
        KnobTable<InspectionLook> t;
        addParticleLook(t);
        addGridLook(t);
        addRanges(t);
        return t;
    }();
    return table;
}

} // namespace meniscus::tank
