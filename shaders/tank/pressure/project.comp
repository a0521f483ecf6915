// Subtracts the gradients of both solves between liquid cells, and leaves on each such face what the gather
// needs.
#version 450
#extension GL_GOOGLE_include_directive : require
#define FORCES_ACCESS
#include "../common.glsl"
#include "forces.glsl"
#include "gradient.glsl"

#include "faces.glsl"

BUFFER(4, writeonly, float, openingPressure);
/// Until it is written here, it has what the viscous solve adds to the pressure.
BUFFER(7, , float, pressure);

/// As potentials(), for a liquid cell that is not at the surface, and with the mean pressure as w.
vec4 potentialsUnderSurface(int cell)
{
    float mean = mix(closingPressure[cell], pastPressure[cell], 0.5);
    return vec4(closingPressure[cell], withoutBlow(mean, pastPressure[cell], 1.0, pocketSwing),
                spreading[cell], mean);
}

/// Of a cell's three faces, before the projection.
struct Faces
{
    vec3 scattered;
    vec3 forces;
};

/// Most cells lie under the surface with the three before them. This asks for all that such a one needs
/// before it waits for any, and returns false for any other.
bool projectOpenWater(int cell, out Faces faces)
{
    vec4 own = potentialsUnderSurface(cell);
    uint flags = contents[cell] ^ kWater;
    bool areOpen = true;
    mat3 gradients;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int before = cellBefore(cell, axis);
        flags |= contents[before] ^ kWater;
        faces.scattered[axis] = faceVelocity[planeIndex(axis, cell)];
        faces.forces[axis] = forceOn(planeIndex(axis, cell), axis);
        gradients[axis] = own.xyz - potentialsUnderSurface(before).xyz;
        areOpen = all(bvec3(areOpen, faceOpenness(cell, axis) != 0, faces.scattered[axis] != kNoVelocity));
    }
    if (!areOpen || (flags & (kPhaseBits | kAtSurface)) != 0 || params.solveKind > kRepeatedSolve)
        return false;
    float viscous = params.hasStress != 0 ? pressure[cell] : 0.0;
    openingPressure[cell] = own.y + viscous;
    pressure[cell] = own.w + viscous;
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        storeFace(planeIndex(axis, cell), faces.scattered[axis], faces.forces[axis], gradients[axis]);
    return true;
}

/// Returns a bit for each face that it has left.
uint projectCell(ivec3 at)
{
    int cell = cellIndex(at);
    Faces faces;
    if (projectOpenWater(cell, faces))
        return 0;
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
        if (faces.scattered[axis] == kNoVelocity)
            faceKick[planeIndex(axis, cell)] = 0.0;
        else if (isLiquid(cell) && isLiquid(before) && faceOpenness(cell, axis) != 0)
            storeFace(planeIndex(axis, cell), faces.scattered[axis], faces.forces[axis],
                      own - potentials(before));
        else
            edges |= 1 << axis;
    }
    return edges;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        uint edges = holdsFaces(at) ? projectCell(at) : 0;
        if (edges != 0)
            edgeCells[atomicAdd(state.listSizes[kEdgeCells], 1)] =
                (entry * kBlockCells + indexInPage(at)) << 3 | edges;
    }
}
