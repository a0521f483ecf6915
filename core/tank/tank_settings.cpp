#include "core/tank/tank_settings.h"

namespace meniscus::tank {
namespace {

using Table = KnobTable<Settings>;

void addTank(Table& t)
{
    t.group("Tank", Knob::Effect::Restart);
    t.add(&Settings::size, "tank.size", "Size", {1.6, 1, 0.6})
        .unit("m")
        .limits(1e-4, 1e5)
        .help("Length, height and width. They need be no whole numbers of cells.");
    t.add(&Settings::cellSize, "grid.cell_size", "Cell size", 0.04)
        .unit("m")
        .limits(1e-6, 1e3)
        .logSlider(0.004, 0.2)
        .help("The side of a grid cell. Halving it takes eight times the memory.");
    t.add(&Settings::particlesPerCell, "particles.per_cell", "Particles per cell", 8)
        .limits(1, 64)
        .slider(1, 27)
        .help("How many particles a full cell starts with.");
    t.add(&Settings::maxParticles, "particles.max", "Particle limit", 4e6)
        .limits(1, 1e9)
        .logSlider(1e4, 1e8)
        .help("Inflows and pouring stop at this count. The starting liquid may exceed it. "
              "An inlet and a level outlet may fill the whole tank.");
    t.add(&Settings::jitter, "particles.jitter", "Jitter", 0.1)
        .limits(0, 1)
        .help("How far particles start from their lattice, as a share of their spacing. It roughens still "
              "water.");
    addSeedKnob(t, &Settings::seed);
}

void addLiquid(Table& t)
{
    t.group("Liquid");
    t.add(&Settings::density, "physics.density", "Density", 1000)
        .unit("kg/m³")
        .limits(1e-3, 1e6)
        .logSlider(100, 20000)
        .help("The liquid's mass for each volume.");
    t.add(&Settings::viscosity, "physics.viscosity", "Viscosity", 0.001)
        .unit("Pa·s")
        .limits(0, 1e5)
        .logSlider(1e-4, 1e3)
        .zeroIs("none")
        .help("The dynamic viscosity. Walls, obstacles and bodies hold a viscous liquid.");
    t.add(&Settings::surfaceTension, "physics.surface_tension", "Surface tension", 0.0728)
        .unit("N/m")
        .limits(0, 1e6)
        .logSlider(0.001, 1)
        .zeroIs("none")
        .help("It rounds drops, and draws a meniscus.");
    t.add(&Settings::contactAngle, "physics.contact_angle", "Contact angle", 90)
        .unit("°")
        .limits(0, 180)
        .ends("Wets", "Beads")
        .inactiveWhen("physics.surface_tension", 0.0, "There is no surface tension.")
        .help("The angle at which the surface meets walls and solids, measured through the liquid.");
}

void addPhysics(Table& t)
{
    t.group("Physics");
    t.add(&Settings::gravity, "physics.gravity", "Gravity", {0, -9.81, 0})
        .unit("m/s²")
        .limits(-1e4, 1e4)
        .help("The acceleration of free fall. y is up.");
    t.add(&Settings::airPressure, "air.pressure", "Air pressure", 101325)
        .unit("Pa")
        .limits(0, 1e8)
        .logSlider(1e3, 1e6)
        .zeroIs("vacuum")
        .help("The absolute pressure of the atmosphere. It sets how stiff trapped air is, and how much "
              "suction the liquid holds.");
    t.add(&Settings::roughness, "physics.roughness", "Roughness", 0)
        .unit("m")
        .limits(0, 100)
        .logSlider(1e-6, 0.1)
        .zeroIs("laminar")
        .help("The sand roughness of all walls and solids, for a turbulent wall law. Glass has 1e-6, and "
              "concrete 0.001. 0 leaves only the viscous stress.");
    t.add(&Settings::wallFriction, "physics.wall_friction", "Wall friction", 0)
        .limits(0, 1)
        .ends("Slips", "Sticks")
        .help(
            "The share of its speed that water beside a wall or a solid loses for each cell that it slides.");

    t.group("Time");
    t.add(&Settings::step, "time.step", "Step", 1.0 / 120)
        .unit("s")
        .limits(1e-7, 100)
        .logSlider(1e-3, 0.05)
        .help("The time that one step advances. Metrics are taken once a step.");
    t.add(&Settings::maxCfl, "time.max_cfl", "CFL limit", 2)
        .unit("cells")
        .limits(0.05, 10)
        .slider(0.25, 4)
        .help("A step is cut into substeps, so that the liquid crosses at most this many cells in each, and "
              "its spray twice as many.");
}

void addMotion(Table& t)
{
    t.group("Tank motion");
    t.add(&Settings::sway, "motion.sway", "Sway", 0)
        .unit("m")
        .limits(-1e4, 1e4)
        .slider(0, 0.2)
        .help("The tank moves along x by this times sin(2π·frequency·t + phase).");
    t.add(&Settings::roll, "motion.roll", "Roll", 0)
        .unit("°")
        .limits(-180, 180)
        .slider(0, 30)
        .help("It rolls by this times the same sine, about z through the middle of its floor.");
    t.add(&Settings::motionFrequency, "motion.frequency", "Frequency", 0.6)
        .unit("Hz")
        .limits(0, 1e3)
        .slider(0, 3)
        .help("How often the tank sways and rolls.");
    t.add(&Settings::motionPhase, "motion.phase", "Phase", 0)
        .unit("°")
        .limits(-360, 360)
        .help("At 90 the tank starts from rest at one end of its travel.");
    t.add(&Settings::motionFile, "motion.file", "Table", "")
        .file()
        .restarts()
        .help(
            "A CSV file of time_s and any of x_m, y_m, z_m, rx_deg, ry_deg and rz_deg. The tank follows it, "
            "and turns about the middle of its floor.");
}

void addWaves(Table& t)
{
    const char* isNoGroup = "Only a focused group has this.";
    t.group("Waves", Knob::Effect::Restart);
    t.add(&Settings::waveKind, "waves.kind", "Kind", WaveKind::Stroke)
        .choices({"stroke", "regular", "jonswap", "solitary", "focused", "table"})
        .help("What the paddle at the near end makes. With stroke and table, you give its motion instead.");
    t.add(&Settings::waveHeight, "waves.height", "Height", 0.05)
        .unit("m")
        .limits(0, 1e4)
        .slider(0, 0.3)
        .inactiveWhenAny("waves.kind", {"stroke", "table"}, "The paddle's motion is given.")
        .help("From crest to trough for regular waves, and Hm0 for a sea. For a solitary wave and a focused "
              "group, the crest over the still water.");
    t.add(&Settings::wavePeriod, "waves.period", "Period", 1.2)
        .unit("s")
        .limits(1e-3, 1e3)
        .logSlider(0.4, 5)
        .activeWhenAny("waves.kind", {"regular", "jonswap", "focused"}, "This kind of wave has no period.")
        .help("The period of the waves. For a sea and a focused group, it is that of the spectrum's peak.");
    t.add(&Settings::waveGamma, "waves.gamma", "Peak factor", 3.3)
        .limits(1, 20)
        .slider(1, 7)
        .activeWhenAny("waves.kind", {"jonswap", "focused"}, "This kind of wave has no spectrum.")
        .help("How sharp the spectrum's peak is. 1 is a fully grown sea. random.seed picks the sea.");
    t.add(&Settings::focusX, "waves.focus_x", "Focus place", {})
        .unit("m")
        .limits(0, 1e5)
        .slider(0, 10)
        .whenLeftOut("the middle of the tank")
        .activeWhen("waves.kind", QString("focused"), isNoGroup)
        .help("The x at which the group's crests meet.");
    t.add(&Settings::focusTime, "waves.focus_time", "Focus time", {})
        .unit("s")
        .limits(0, 1e6)
        .slider(0, 30)
        .whenLeftOut("a little later than the group can get there")
        .activeWhen("waves.kind", QString("focused"), isNoGroup)
        .help("When the waves of a focused group meet.");
    t.add(&Settings::waveFile, "waves.file", "Table", "")
        .file()
        .help("For the kind table, a CSV file of time_s, and x_m for a piston or rz_deg for a flap.");
}

void addPaddleAndBeaches(Table& t)
{
    t.group("Waves");
    t.add(&Settings::waveStrength, "waves.strength", "Paddle amplitude", 0)
        .unit("m")
        .limits(0, 1e4)
        .slider(0, 0.15)
        .activeWhen("waves.kind", QString("stroke"), "The stroke follows from the waves.")
        .help("The paddle moves in by up to twice this. It builds up over two periods. Raising it "
              "from 0 restarts.");
    t.add(&Settings::waveFrequency, "waves.frequency", "Paddle frequency", 1)
        .unit("Hz")
        .limits(1e-3, 1e3)
        .logSlider(0.2, 5)
        .activeWhen("waves.kind", QString("stroke"), "The stroke follows from the waves.")
        .inactiveWhen("waves.strength", 0.0, "The paddle is off.")
        .help("Strokes of the paddle in a second.");
    t.add(&Settings::paddle, "waves.paddle", "Paddle", PaddleKind::Piston)
        .choices({"piston", "flap"})
        .restarts()
        .help("A piston suits shallow water, and a flap deep water.");
    t.add(&Settings::hinge, "waves.hinge", "Hinge", 0)
        .unit("m")
        .limits(-1e5, 1e5)
        .slider(-1, 1)
        .restarts()
        .activeWhen("waves.paddle", QString("flap"), "A piston has no hinge.")
        .help("The y of the flap's hinge. Below it stands a fixed wall.");
    t.add(&Settings::wavePosition, "waves.position", "Position", {})
        .unit("m")
        .limits(0, 1e5)
        .slider(0, 1)
        .restarts()
        .whenLeftOut("where its stroke just clears the wall")
        .help("The x of the paddle's face at rest.");
    t.add(&Settings::absorbs, "waves.absorb", "Absorb", {})
        .restarts()
        .whenLeftOut("on for regular and jonswap")
        .help("The paddle takes up the waves that return to it.");
    t.add(&Settings::beachLength, "waves.beach", "Beach", 0)
        .unit("m")
        .limits(0, 1e5)
        .slider(0, 3)
        .help("The length at the far end of the tank that absorbs waves. Give it one and a half wavelengths "
              "or more.");
    t.add(&Settings::sideBeachWidth, "waves.side_beach", "Side beaches", 0)
        .unit("m")
        .limits(0, 1e5)
        .slider(0, 3)
        .help("The width along both z sides that absorbs waves which run across the tank. Give it one and a "
              "half wavelengths or more.");
}

void addBoundaries(Table& t)
{
    t.group("Channel");
    t.add(&Settings::nearEnd, "boundary.near_end", "Near end", NearEnd::Wall)
        .choices({"wall", "inlet"})
        .restarts()
        .help("At an inlet, water enters at x = 0 over whatever depth stands there.");
    t.add(&Settings::discharge, "inlet.discharge", "Discharge", 0)
        .unit("m³/s")
        .limits(0, 1e7)
        .slider(0, 0.1)
        .activeWhen("boundary.near_end", QString("inlet"), "There is no inlet.")
        .activeWhen("inlet.file", QString(), "The hydrograph gives it.")
        .help("What enters by the inlet.");
    t.add(&Settings::inletFile, "inlet.file", "Hydrograph", "")
        .file()
        .restarts()
        .activeWhen("boundary.near_end", QString("inlet"), "There is no inlet.")
        .help("A CSV file of time_s and discharge_m3_s, in place of inlet.discharge.");
    t.add(&Settings::farEnd, "boundary.far_end", "Far end", FarEnd::Wall)
        .choices({"wall", "free", "level"})
        .restarts()
        .help(
            "Water falls out of a free end. At a level one it leaves or enters, so that the depth is held.");
    t.add(&Settings::outletDepth, "outlet.depth", "Outlet depth", {})
        .whenLeftOut("the depth that the scene has there")
        .unit("m")
        .limits(0, 1e5)
        .slider(0, 1)
        .activeWhen("boundary.far_end", QString("level"), "No level is held.")
        .help("The depth that is held at the far end, over the bed there.");
    t.add(&Settings::top, "boundary.top", "Top", Top::Lid)
        .choices({"lid", "open"})
        .restarts()
        .help("Water that rises through an open top is gone.");
}

void addSolver(Table& t)
{
    t.group("Transfer");
    t.add(&Settings::scheme, "transfer.scheme", "Scheme", Scheme::Flip)
        .choices({"flip", "apic"})
        .restarts()
        .help("How velocity passes between particles and the grid. apic is smooth and keeps eddies, and "
              "takes more memory.");
    t.add(&Settings::flipBlend, "transfer.flip_blend", "FLIP blend", 0.98)
        .limits(0, 1)
        .ends("PIC", "FLIP")
        .inactiveWhen("transfer.scheme", QString("apic"), "APIC has no blend.")
        .help("0 is PIC, which is smooth and loses energy. 1 is FLIP, which keeps energy and is noisy. "
              "Between them it acts over time, whatever the step.");
    t.add(&Settings::scatter, "transfer.scatter", "Scatter", Scatter::Tiled)
        .choices({"tiled", "simple"})
        .help("tiled sorts the particles and sums them in shared memory. simple gives the same bits, more "
              "slowly.");

    t.group("Pressure");
    t.add(&Settings::solver, "pressure.solver", "Solver", Solver::Mgpcg)
        .choices({"mgpcg", "cg"})
        .help("Conjugate gradients, with a multigrid preconditioner or with none.");
    t.add(&Settings::tolerance, "pressure.tolerance", "Tolerance", 1e-4)
        .limits(0, 1)
        .logSlider(1e-7, 0.1)
        .zeroIs("none")
        .help("The solve stops when the residual is this share of the right-hand side. 0 runs every "
              "iteration.");
    t.add(&Settings::maxIterations, "pressure.max_iterations", "Iteration limit", 10000)
        .limits(1, 1e6)
        .logSlider(1, 10000)
        .help("The solve stops here even if it has missed the tolerance, and warns.");

    t.group("Volume");
    t.add(&Settings::volumeCorrection, "volume.correction", "Correction", true)
        .help("Moves crowded particles apart without changing their velocity (Kugelstadt et al. 2019).");
    t.add(&Settings::volumeGain, "volume.gain", "Gain", 0.3)
        .limits(0, 1)
        .inactiveWhen("volume.correction", false, "Volume correction is off.")
        .help("The share of the density error that each substep takes out.");
}

} // namespace

const KnobTable<Settings>& settingsKnobs()
{
    static const auto table = [] {
        Table t;
        addTank(t);
        addLiquid(t);
        addPhysics(t);
        addMotion(t);
        addWaves(t);
        addPaddleAndBeaches(t);
        addBoundaries(t);
        addSolver(t);
        return t;
    }();
    return table;
}

} // namespace meniscus::tank
