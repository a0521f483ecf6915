// The tuned path to the present velocities: a group copies the kicks around one tile into shared memory.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 64
#include "../common.glsl"
#include "../solids/near_solids.glsl"
#include "present.glsl"
#include "stencil.glsl"

#include "patch.glsl"

shared float samples[3][kPatchCells];

float sampleAt(int axis, ivec3 cell)
{
    return samples[axis][flatten(cell - patchOrigin, ivec3(kPatchSide))];
}

void loadPatch()
{
    int cells[TURNS_FOR(kPatchCells)];
    vec3 faces[TURNS_FOR(kPatchCells)];
    FOR_EACH_TURN(turn, i, kPatchCells)
    cells[turn] = cellOfPatch(i);
    FOR_EACH_TURN(turn, i, kPatchCells)
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        faces[turn][axis] = sampleOf(planeIndex(axis, cells[turn]));
    FOR_EACH_TURN(turn, i, kPatchCells)
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        samples[axis][i] = faces[turn][axis];
}

void main()
{
    startPresent();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        uint i = range.x + THREAD;
        uvec4 nextPosition = positions[min(i, range.y - 1)];
        Triple nextVelocity = velocities[min(i, range.y - 1)];
        mayMeetSolids = hasSolidsNear(flatten((patchOrigin + 1) / kBlockSide, GRID.blocks.xyz));
        bool isAtWall = mayMeetSolids || any(lessThan(patchOrigin, ivec3(0))) ||
                        any(greaterThanEqual(patchOrigin + kPatchSide, GRID.cells.xyz));
        loadPatch();
        barrier();
        for (; i < range.y; i += GROUP_SIZE) {
            vec3 place = placeOf(nextPosition);
            vec3 velocity = vectorOf(nextVelocity);
            nextPosition = positions[min(i + GROUP_SIZE, range.y - 1)];
            nextVelocity = velocities[min(i + GROUP_SIZE, range.y - 1)];
            presentParticle(i, place, velocity, isAtWall);
        }
        barrier();
    }
    finishPresent();
}
