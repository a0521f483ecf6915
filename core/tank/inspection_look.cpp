#include "core/tank/inspection_look.h"

#include "core/tank/quantities.h"

namespace meniscus::tank {
namespace {

void addParticleLook(KnobTable<InspectionLook>& t)
{
    t.group("Particles", Knob::Effect::Display);
    t.add(&InspectionLook::tint, "render.color_by", "Colour by", "speed")
        .choices(flowQuantities() + QStringList{"start_x", "start_y", "start_z"})
        .help("The last three are where a particle started, which shows mixing. Water that came later is "
              "grey.");
    t.add(&InspectionLook::particleSize, "render.particle_size", "Particle size", 1.25)
        .limits(0.05, 8)
        .slider(0.2, 2.5)
        .help("The drawn diameter, relative to the spacing of the particles.");
    t.add(&InspectionLook::occlusion, "render.occlusion", "Occlusion", 0.7)
        .limits(0, 1)
        .help("How much darker the hollows between particles are.");
}

void addGridLook(KnobTable<InspectionLook>& t)
{
    t.group("Grid slice", Knob::Effect::Display);
    t.add(&InspectionLook::slice, "slice.quantity", "Quantity", "pressure")
        .choices(flowQuantities() + QStringList{"divergence", "density", "cell_type"})
        .help("What colours the cells. dynamic_pressure is the pressure less the hydrostatic. The divergence "
              "is what the pressure solve had to take out.");
    t.add(&InspectionLook::sliceAxis, "slice.axis", "Across", InspectionLook::Axis::Z)
        .choices({"x", "y", "z"})
        .help("The axis that the slice lies across.");
    t.add(&InspectionLook::sliceAt, kSlicePosition, "Position", 0.5)
        .limits(0, 1)
        .help("Where the slice lies, as a share of the tank's side. You can also drag it by its grip.");
    t.add(&InspectionLook::arrows, "slice.arrows", "Arrows", true)
        .help(
            "Shows the velocity in the slice's plane. An arrow is longest at the top of the speed's scale.");
    t.add(&InspectionLook::arrowSpacing, "slice.arrow_spacing", "Arrow spacing", 0)
        .unit("cells")
        .limits(0, 1000)
        .slider(0, 16)
        .zeroIs("auto")
        .help("0 puts about 24 arrows along the slice.");
    t.add(&InspectionLook::voxels, "slice.voxels", "Voxels", InspectionLook::Voxels::Behind)
        .choices({"none", "behind", "all"})
        .help("Draws the liquid cells as cubes: those behind the slice, or all of them and no slice.");
}

void addStreamlineLook(KnobTable<InspectionLook>& t)
{
    t.group("Streamlines", Knob::Effect::Display);
    t.add(&InspectionLook::streamlineTint, "streamlines.color_by", "Colour by", "speed")
        .choices(QStringList{"none"} + flowQuantities())
        .help("What colours the lines.");
    t.add(&InspectionLook::streamlineSeeds, "streamlines.seeds", "Seeds", 0)
        .limits(0, 10000)
        .slider(0, 2000)
        .zeroIs("auto")
        .help("How many places are tried; those in water get a line. 0 is 300 in the tank, 150 on the slice "
              "and 24 on the ruler.");
    t.add(&InspectionLook::streamlineLength, "streamlines.length", "Length", 0)
        .unit("m")
        .limits(0, 1e6)
        .slider(0, 4)
        .zeroIs("auto")
        .help("Half of it lies upstream of the seed. 0 takes it from the size of the tank.");
    t.add(&InspectionLook::streamlineWidth, "streamlines.width", "Width", 1.5)
        .unit("px")
        .limits(0.5, 8)
        .help("A line has this width at its downstream end, and tapers to the other.");
}

} // namespace

const KnobTable<InspectionLook>& inspectionKnobs()
{
    static const auto table = [] {
        KnobTable<InspectionLook> t;
        addParticleLook(t);
        addGridLook(t);
        addStreamlineLook(t);
        return t;
    }();
    return table;
}

} // namespace meniscus::tank
