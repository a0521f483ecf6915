// Subtracts the gradients of both solves, applies the tank's walls, and leaves on each face what the gather needs.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "forces.glsl"
#include "gradient.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, float, pressure);
BUFFER(5, writeonly, float, faceKick);
BUFFER(6, writeonly, float, faceDrift);

/// A wall holds the liquid in a cell beside it, and the edge of that liquid in the next cells along it.
bool isHeldAtWall(int cell, int axis)
{
    if (isLiquid(cell))
        return (contents[cell] & kReleased) == 0;
    bool isHeld = isBroadSide(axis);
    for (int side = 0; side < 6; ++side) {
        int other = cell + (side % 2 * 2 - 1) * GRID.strides[side / 2];
        isHeld = isHeld || (side / 2 != axis && isLiquid(other) && (contents[other] & kReleased) == 0);
    }
    return isHeld;
}

void projectFace(ivec3 at, int axis)
{
    int cell = cellIndex(GRID, at);
    int face = planeIndex(axis, cell);
    float scattered = faceVelocity[face];
    if (scattered == kNoVelocity)
        return;
    bool isWall = at[axis] == 0 || at[axis] == GRID.cells[axis];
    bool isHeld = isWall && isHeldAtWall(at[axis] == 0 ? cell : cell - GRID.strides[axis], axis);
    vec3 gradient = vec3(0);
    if (!isHeld && !findGradient(cell, axis, gradient))
        findGradientAround(cell, axis, gradient);

    float force = forceOn(face, axis);
    float velocity = withForce(scattered, force) - closingSeconds() * gradient.x;
    float acceleration = force - gradient.y;
    // Nothing enters a wall. What it doesn't hold may leave it.
    float away = at[axis] == 0 ? 1.0 : -1.0;
    if (isHeld || (isWall && away * velocity <= 0.0)) {
        velocity = 0.0;
        acceleration = isHeld ? 0.0 : away * max(away * acceleration, 0.0);
    }
    faceVelocity[face] = velocity;
    faceKick[face] = velocity - scattered;
    faceAcceleration[face] = acceleration;
    faceDrift[face] = isWall ? 0.0 : -gradient.z * (params.cellSize / params.dt);
}

void main()
{
    if (solveIsPending())
        return;
    FOR_EACH_NEAR_CELL(at)
    {
        if (isInside(GRID, at))
            pressure[cellIndex(GRID, at)] = potentials(cellIndex(GRID, at)).y;
        if (holdsFaces(at))
            for (int axis = 0; axis < 3; ++axis)
                projectFace(at, axis);
    }
}
