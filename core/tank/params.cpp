#include "core/tank/params.h"

#include "core/tank/liquid_terms.h"

#include <bit>
#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// In Pa, of water at 20 °C.
constexpr double kVapourPressure = 2339;

ivec4 upwards(const glm::dvec3& gravity)
{
    const glm::dvec3 size = glm::abs(gravity);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    ivec4 up(0, 0, 0, axis);
    up[axis] = gravity[axis] > 0 ? -1 : 1;
    return up;
}

void describeGrid(Params& params, const GridLayout& layout)
{
    std::ranges::copy(layout.levels, params.levels);
    params.levelCount = int(layout.levels.size());
    params.firstSmallLevel = layout.firstSmallLevel;
    params.tiles = ivec4(layout.tiles, countOf(layout.tiles));
}

void describeSettings(Params& params, const Settings& settings)
{
    params.up = upwards(settings.gravity);
    params.listEveryBlock = settings.scatter == Scatter::Simple;
    params.cellSize = float(settings.cellSize);
    params.flipBlend = settings.scheme == Scheme::Flip ? float(settings.flipBlend) : 0;
    params.volumeGain = float(settings.volumeGain);
    // The scatter rounds no larger weight than that of a cell with 8 particles.
    const uint weightUnit =
        (1u << 31) / kMaxCrowding / std::bit_ceil(uint(std::max(settings.particlesPerCell, 8)));
    params.weightUnit = float(weightUnit);
    params.fullWeight = params.weightUnit * float(settings.particlesPerCell);
    params.jitter = float(settings.jitter / std::cbrt(settings.particlesPerCell));
    params.tolerance = float(settings.tolerance);
    params.maxIterations = settings.maxIterations;
    params.seed = settings.seed;
    params.eliminatesRed = eliminatesRed(settings.solver, params.features);
}

/// The solves at the start move nothing, so they have no stress and no trapped air.
void describeLiquid(Params& params, const Settings& settings, const Substep& substep)
{
    const LiquidTerms terms(settings);
    const double cell = settings.cellSize, perPascal = 1 / (settings.density * cell);
    const bool isSubstep = substep.solveKind <= kRepeatedSolve;
    // With less suction than a few cells of head, the errors of the pressure would boil the water.
    constexpr double kLeastHead = 4;
    params.vapourPressure = float(std::min((kVapourPressure - settings.airPressure) * perPascal,
                                           -kLeastHead * glm::length(settings.gravity)));
    params.airPressure = isSubstep ? float(settings.airPressure * perPascal) : 0;
    params.expectsPockets = params.airPressure > 0 && substep.expectsPockets;
    params.tension = float(terms.tension / (cell * cell));
    params.wetting = float(std::cos(glm::radians(settings.contactAngle)));
    params.hasStress = terms.hasStress && isSubstep;
    params.diffusion = isSubstep ? float(terms.viscosity * substep.dt / (cell * cell)) : 0;
    params.roughness = float(settings.roughness / cell);
    params.hasForces = params.hasForces != 0 || params.hasStress != 0 || params.tension > 0;
    // As far as the stress reaches in a substep. That of eddies is not known here.
    const double reach = 2 * std::sqrt(std::max<double>(params.diffusion, settings.roughness > 0 ? 1 : 0));
    params.stressLevels = std::min(int(std::ceil(std::log2(std::max(reach, 1.0)))), params.levelCount - 1);
}

void describeSurroundings(Params& params, const Surroundings& now, const Setup& setup)
{
    const double cell = setup.settings.cellSize;
    params.gravity = now.gravity;
    params.forces = now.forces;
    params.hasForces = now.hasForces;
    params.solidCount = now.solidCount;
    params.bodyCount = int(now.bodies.size());
    params.solidTravel = float(now.solidTravel / cell);
    params.solidSpeed = float(now.solidSpeed);
    params.patchCount = int(now.coupling.patches.size());
    params.inletSpeed = float(now.inletSpeed);
    params.outletLevel = float(now.outletLevel / cell);
    params.gaugeX = float(now.gaugeX / cell);
    params.stillLevel = setup.waves ? float(setup.waves->level / cell) : 0;
    params.emittedCount = uint(now.arrivals.size());

    const glm::dvec3 blocks(setup.cells / kBlockSide + 1);
    const double margin = kSolidsReach;
    const ivec3 first =
        glm::clamp(glm::floor((now.changed.min / cell - margin) / double(kBlockSide)), glm::dvec3(0), blocks);
    const ivec3 end =
        glm::clamp(glm::ceil((now.changed.max / cell + margin) / double(kBlockSide)), glm::dvec3(0), blocks);
    const ivec3 count = glm::max(end - first, 0);
    params.firstCutBlock = ivec4(first, 0);
    params.cutBlocks = ivec4(count, count.x * count.y * count.z);
}

} // namespace

Params paramsOf(const Setup& setup, const GridLayout& layout, const Surroundings& surroundings,
                const Substep& substep)
{
    Params params{};
    params.features = setup.features();
    describeGrid(params, layout);
    describeSettings(params, setup.settings);
    describeSurroundings(params, surroundings, setup);
    describeLiquid(params, setup.settings, substep);
    for (int side = 0; side < 6; ++side)
        params.sides[side % 2][side / 2] = setup.kindOfSide(side / 2, side % 2);
    params.size = setup.sizeInCells;
    params.solveKind = substep.solveKind;
    params.dt = substep.dt;
    params.lastDt = substep.lastDt;
    params.knownTopSpeed = substep.knownTopSpeed;
    constexpr float kLeastCellsInSubstep = 1e-3F;
    params.kickedSpeed = substep.knownTopSpeed + params.solidSpeed + params.inletSpeed +
                         (glm::length(vec3(params.gravity)) + params.tension) * substep.dt +
                         (substep.dt > 0 ? kLeastCellsInSubstep * params.cellSize / substep.dt : 0);
    params.impulseUnit = substep.impulseUnit;
    params.firstCounted = std::ranges::any_of(setup.scene.probes, &Probe::isLoad)
                              ? 0
                              : kFirstSolid + int(setup.scene.obstacles.size());
    params.emittedStart = substep.particleCount;
    return params;
}

} // namespace meniscus::tank
