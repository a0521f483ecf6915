// Subtracts the gradients of both solves, applies the tank's walls, and leaves on each face what the gather needs.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "forces.glsl"
#include "gradient.glsl"

#include "film.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, float, pressure);
BUFFER(5, writeonly, float, faceKick);
BUFFER(6, writeonly, float, faceDrift);

/// A wall holds the liquid beside it, unless it has let go. Films and spray meet it one particle at a time.
bool isHeldAtWall(int cell, int axis)
{
    return isBroadSide(axis) || phaseOf(contents[cell]) == kNothing || (isLiquid(cell) && (contents[cell] & kReleased) == 0);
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
    if (!isHeld && !findGradient(cell, axis, gradient) && !findGradientAround(cell, axis, gradient))
        gradient.xy = filmGradient(at, axis) * kickedShares();

    float force = forceOn(face, axis);
    float velocity = isHeld ? 0.0 : withForce(scattered, force) - closingSeconds() * gradient.x;
    faceVelocity[face] = velocity;
    faceKick[face] = velocity - scattered;
    faceAcceleration[face] = isHeld ? 0.0 : force - gradient.y;
    faceDrift[face] = -gradient.z * (params.cellSize / params.dt);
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
