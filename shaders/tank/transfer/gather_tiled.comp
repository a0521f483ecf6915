// The tuned gather: a group copies the flow around one tile into shared memory, where its particles sample
// it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "gather.glsl"

BUFFER(8, readonly, uint, occupiedTiles);
BUFFER(9, readonly, uint, tileStarts);

const int kPatchSide = kTileSide + 2;
const int kPatchCells = kPatchSide * kPatchSide * kPatchSide;

shared float patchMotion[3][3 * kPatchCells];
ivec3 patchOrigin;

vec3 flowAt(int axis, ivec3 cell)
{
    int face = axis * kPatchCells + flatten(cell - patchOrigin, ivec3(kPatchSide));
    return vec3(patchMotion[0][face], patchMotion[1][face], patchMotion[2][face]);
}

/// A thread asks for all its faces before it waits for any.
void loadPatch()
{
    if (THREAD >= kPatchCells)
        return;
    int cell =
        cellIndex(GRID, clamp(patchOrigin + unflatten(THREAD, ivec3(kPatchSide)), ivec3(0), GRID.cells.xyz));
    vec4 flows[3];
    vec3 rates;
    for (int axis = 0; axis < 3; ++axis) {
        flows[axis] = flowOf(planeIndex(axis, cell));
        rates[axis] = smoothingOf(cell, axis);
    }
    for (int axis = 0; axis < 3; ++axis) {
        vec3 motion = motionOf(flows[axis], rates[axis]);
        for (int part = 0; part < 3; ++part)
            patchMotion[part][axis * kPatchCells + THREAD] = motion[part];
    }
}

void main()
{
    uint topSpeed = 0;
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uint tile = occupiedTiles[entry];
        patchOrigin = unflatten(tile, params.tiles.xyz) * kTileSide - 1;
        uint end = tileStarts[tile + 1];
        uint i = tileStarts[tile] + THREAD;
        // Each particle is read a round ahead. With loadPatch(), that takes an eighth off the time.
        Position nextPosition = positions[min(i, end - 1)];
        Triple nextVelocity = velocities[min(i, end - 1)];
        loadPatch();
        barrier();
        for (; i < end; i += kGroupSize) {
            Position position = nextPosition;
            Triple velocity = nextVelocity;
            nextPosition = positions[min(i + kGroupSize, end - 1)];
            nextVelocity = velocities[min(i + kGroupSize, end - 1)];
            topSpeed = max(topSpeed, gatherParticle(i, position, velocity));
        }
        barrier();
    }
    finishGather(topSpeed);
}
