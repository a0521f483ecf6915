// Finds the solids that are near each block where any has moved, or were before they moved.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 64
#include "../common.glsl"
#include "bodies.glsl"
#include "cut_box.glsl"

BUFFER(3, writeonly, uint, nearSolids);

shared uint found[GROUP_SIZE];

/// kSolidWords threads take a block, and each of them every so many solids.
void main()
{
    uint entry = (groupIndex() * GROUP_SIZE + THREAD) / kSolidWords;
    uint turn = THREAD % kSolidWords;
    ivec3 origin = cutBlockOrigin(min(entry, params.cutBlocks.w - 1));
    found[THREAD] = 0;
    barrier();
    float reach = kBlockRadius + max(kSolidsReach, kMaxClearance + params.solidTravel);
    [[dont_unroll]] for (int body = int(turn); body < params.solidCount; body += kSolidWords)
        if (distanceTo(body, vec3(origin) + 0.5 * kBlockSide) <
            (bodies[body].halfSize.w == kMeshBody ? kMeshSlack : 1.0) * reach)
            atomicOr(found[THREAD - turn + body / 32], 1u << body % 32);
    barrier();
    if (entry < params.cutBlocks.w)
        nearSolids[flatten(origin / kBlockSide, GRID.blocks.xyz) * kSolidWords + turn] = found[THREAD];
}
