// Subtracts the gradients of both solves, applies the tank's walls, and leaves on each face what the gather
// needs.
#version 450
#extension GL_GOOGLE_include_directive : require
#define FORCES_ACCESS
#include "../common.glsl"
#include "../hard_tasks.glsl"
#include "../open_sides.glsl"
#include "edge_gradient.glsl"
#include "forces.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, float, openingPressure);
/// Until it is written here, it has what the viscous solve adds to the pressure.
BUFFER(7, , float, pressure);
BUFFER(5, writeonly, float, faceKick);
BUFFER(6, writeonly, float, faceDrift);

/// A wall holds the liquid beside it, unless it has let go. Films and spray meet it one particle at a time.
bool isHeldAtWall(int cell, int sideKind)
{
    return sideKind == kMirrorSide || phaseOf(contents[cell]) == kNothing ||
           (isLiquid(cell) && (contents[cell] & kReleased) == 0);
}

void storeFace(int face, int axis, float scattered, vec3 gradient)
{
    float force = forceOn(face, axis);
    float velocity = withForce(scattered, force) - closingSeconds() * gradient.x;
    faceVelocity[face] = velocity;
    faceKick[face] = velocity - scattered;
    faceAcceleration[face] = force - gradient.y;
    faceDrift[face] = -clamp(gradient.z, -kMostDrift, kMostDrift) * (params.cellSize / params.dt);
}

/// Of the face in a cell's open side. False where the water there moves as it does in the air.
bool findGradientOutwards(ivec3 at, int axis, float scattered, out vec3 gradient)
{
    int cell = cellIndex(at);
    vec3 outside = vec3(pressureOutside(at, axis, scattered) * kickedShares(), 0);
    gradient = (outside - potentials(cell)) / (isLiquid(cell) ? wayToSide(at, axis) : 1.0);
    return isLiquid(cell) || depthOutside(at, axis) > 0.5;
}

/// For a face at a wall, at the surface or in the air.
void projectEdge(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    int face = planeIndex(axis, cell);
    float scattered = faceVelocity[face];
    bool isWall = at[axis] == 0 || at[axis] == GRID.cells[axis];
    int kind = kindOfSide(axis, int(at[axis] != 0));
    ivec3 inner = clampToGrid(at);
    bool isPassed =
        has(kOpenSides) && isWall && kind >= kInletSide && areaInSide(inner, axis, int(at[axis] != 0)) > 0.0;
    if (isPassed ? kind == kInletSide
                 : isWall && isHeldAtWall(at[axis] == 0 ? cell : cellBefore(cell, axis), kind)) {
        float held = isPassed && params.solveKind != kWeighingSolve ? params.inletSpeed : 0.0;
        faceKick[face] = held - scattered;
        faceVelocity[face] = held;
        faceAcceleration[face] = faceDrift[face] = 0.0;
        return;
    }
    vec3 gradient;
    if (isPassed ? !findGradientOutwards(inner, axis, scattered, gradient)
                 : !findGradient(cell, axis, gradient))
        gradient = gradientInAir(at, axis);
    storeFace(face, axis, scattered, gradient);
}

/// As potentials(), for a liquid cell that is not at the surface, and with the mean pressure as w.
vec4 potentialsUnderSurface(int cell)
{
    float mean = mix(closingPressure[cell], pastPressure[cell], 0.5);
    return vec4(closingPressure[cell],
                withoutBlow(mean, pastPressure[cell], 1.0, uintBitsToFloat(tally.pocketSwing)),
                spreading[cell], mean);
}

/// Most cells lie under the surface with the three before them. This asks for all that such a one needs
/// before it waits for any, and returns false for any other.
bool projectOpenWater(int cell)
{
    vec4 own = potentialsUnderSurface(cell);
    uint flags = contents[cell] ^ kWater;
    bool areOpen = true;
    vec3 scattered;
    mat3 gradients;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int before = cellBefore(cell, axis);
        flags |= contents[before] ^ kWater;
        scattered[axis] = faceVelocity[planeIndex(axis, cell)];
        gradients[axis] = own.xyz - potentialsUnderSurface(before).xyz;
        areOpen = all(bvec3(areOpen, faceOpenness(cell, axis) != 0, scattered[axis] != kNoVelocity));
    }
    if (!areOpen || (flags & (kPhaseBits | kAtSurface)) != 0 || params.solveKind > kRepeatedSolve)
        return false;
    float viscous = params.hasStress != 0 ? pressure[cell] : 0.0;
    openingPressure[cell] = own.y + viscous;
    pressure[cell] = own.w + viscous;
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        storeFace(planeIndex(axis, cell), axis, scattered[axis], gradients[axis]);
    return true;
}

/// Returns a bit for each face that it has left to projectEdge().
uint projectCell(ivec3 at)
{
    int cell = cellIndex(at);
    if (projectOpenWater(cell))
        return 0;
    vec3 scattered;
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        scattered[axis] = faceVelocity[planeIndex(axis, cell)];
    vec3 own = potentials(cell);
    float mean = isLiquid(cell) ? meanPressures(cell).x : own.y;
    if (isInside(GRID, at)) {
        float viscous = params.hasStress != 0 && isLiquid(cell) ? pressure[cell] : 0.0;
        // The water that reaches a cell of the air has the pressure under the surface.
        openingPressure[cell] =
            own.y + viscous + (params.tension != 0.0 && !isLiquid(cell) ? tension[cell] : 0.0);
        pressure[cell] = mean + viscous;
    }

    uint edges = 0;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int before = cellBefore(cell, axis);
        if (scattered[axis] == kNoVelocity)
            faceKick[planeIndex(axis, cell)] = 0.0;
        else if (isLiquid(cell) && isLiquid(before) && faceOpenness(cell, axis) != 0)
            storeFace(planeIndex(axis, cell), axis, scattered[axis], own - potentials(before));
        else
            edges |= 1 << axis;
    }
    return edges;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    FOR_EACH_HARD_TASK(edge, at, holdsFaces(at) ? projectCell(at) : 0)
    projectEdge(edge.xyz, edge.w);
}
