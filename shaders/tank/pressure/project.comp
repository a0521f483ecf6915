// Subtracts the gradients of both solves, applies the walls, and leaves on each face what the gather needs.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "forces.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, pressure);
BUFFER(5, readonly, float, spreading);
BUFFER(7, readonly, uint, released);

vec2 potentials(int cell)
{
    return vec2(pressure[cell], spreading[cell]);
}

/// The differences of both potentials across a face. False if it is closed, or has no liquid beside it.
bool findGradient(int cell, int axis, out vec2 gradient)
{
    uint open = faceOpenness(cell, axis);
    if (open == 0)
        return false;
    int before = cell - GRID.strides[axis];
    bool liquidHere = isLiquid(cell);
    bool liquidBefore = isLiquid(before);
    if (!liquidHere && !liquidBefore)
        return false;
    gradient = potentials(cell) - potentials(before); // both are zero in the air
    if (liquidHere != liquidBefore)
        gradient *=
            float(airWeight(open, liquidHere ? cell : before, liquidHere ? before : cell)) / float(2 * open);
    return true;
}

/// The pressure reaches one face into the air, where the particles of the surface still sample. Beyond, they
/// fall.
vec2 gradientFromNeighbours(int cell, int axis)
{
    vec3 sum = vec3(0);
    for (int side = 0; side < 6; ++side) {
        vec2 gradient;
        if (findGradient(cell + (side % 2 * 2 - 1) * GRID.strides[side / 2], axis, gradient))
            sum += vec3(gradient, 1);
    }
    return sum.xy / max(sum.z, 1.0);
}

/// Nothing enters a wall. Spray may leave one, and so may water that the ceiling has let go of.
float wallVelocity(ivec3 at, int axis, float forced)
{
    bool lowWall = at[axis] == 0;
    if (lowWall ? forced <= 0.0 : forced >= 0.0)
        return 0.0;
    int face = cellIndex(GRID, at);
    int cell = lowWall ? face : face - GRID.strides[axis];
    if (params.up[axis] == (lowWall ? -1 : 1)) {
        if (isLiquid(cell))
            return released[cell] != 0 ? forced : 0.0;
        float borne = forced - params.dt * gradientFromNeighbours(face, axis).x;
        return lowWall ? max(borne, 0.0) : min(borne, 0.0);
    }
    bool nearLiquid = isLiquid(cell);
    for (int other = 0; other < 3; ++other)
        nearLiquid =
            nearLiquid || isLiquid(cell - GRID.strides[other]) || isLiquid(cell + GRID.strides[other]);
    return nearLiquid ? 0.0 : forced;
}

vec2 flowOfFace(ivec3 at, int axis)
{
    int cell = cellIndex(GRID, at);
    float scattered = faceVelocity[planeIndex(axis, cell)];
    bool reached = scattered != kNoVelocity;
    float velocity = forcedVelocity(cell, axis);
    vec2 gradient = vec2(0);

    if (faceOpenness(cell, axis) == 0) {
        if (at[axis] > 0 && isInside(GRID, at))
            return vec2(kNoVelocity); // in a solid, which slip.comp sees to
        velocity = reached ? wallVelocity(at, axis, velocity) : 0.0;
    } else if (!findGradient(cell, axis, gradient)) {
        if (!reached)
            return vec2(kNoVelocity);
        gradient = gradientFromNeighbours(cell, axis);
    }
    velocity -= params.dt * gradient.x;
    return vec2(velocity * (params.dt / params.cellSize) - gradient.y,
                velocity - (reached ? params.flipBlend * scattered : 0.0));
}

void main()
{
    if (solveIsPending())
        return;
    FOR_EACH_ENTRY(entry, kNearBlocks)
    {
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 at = cellOfBlock(blockOrigin(GRID, nearBlocks[entry]), i);
            if (holdsFaces(at))
                for (int axis = 0; axis < 3; ++axis)
                    flow[planeIndex(axis, cellIndex(GRID, at))] = flowOfFace(at, axis);
        }
    }
}
