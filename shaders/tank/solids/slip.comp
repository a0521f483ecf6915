// Gives the faces in solids that particles sample the kicks of the open ones round them. So water slips along
// a slope as it does along a wall.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "../transfer/flow.glsl"

BUFFER(3, readonly, uint, nearBlocks);

/// A face that is less open than the first of these lies in a solid. Its own pressure difference would speed
/// up a thin layer along the wall. From the second on, it keeps its own.
const vec2 kNarrow = vec2(0.05, 0.2);

/// The mean flow of the open faces round one. False if there are none.
bool findMeanFlow(int cell, int axis, out vec4 mean)
{
    mean = vec4(0);
    float weights = 0.0;
    [[dont_unroll]] for (int row = 0; row < 9; ++row) {
        for (int x = -1; x <= 1; ++x) {
            ivec3 apart = ivec3(x, row % 3 - 1, row / 3 - 1);
            int other = cellApart(cell, apart);
            float open = faceOpenness(other, axis) / float(kFullyOpen) - kNarrow.y;
            if (open <= 0.0)
                continue;
            vec4 flow = flowOf(planeIndex(axis, other));
            float squared = dot(vec3(apart), vec3(apart));
            float weight = flow[kVelocity] == kNoVelocity ? 0.0 : open / (squared * squared);
            mean += weight > 0.0 ? weight * flow : vec4(0);
            weights += weight;
        }
    }
    mean /= max(weights, 1e-9);
    return weights > 0.0;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    [[dont_unroll]] for (int axis = 0; axis < 3 && isInside(GRID, at); ++axis) {
        int cell = cellIndex(GRID, at);
        int face = planeIndex(axis, cell);
        float trust =
            max((faceOpenness(cell, axis) / float(kFullyOpen) - kNarrow.x) / (kNarrow.y - kNarrow.x), 0.0);
        vec4 mean;
        if (at[axis] == 0 || trust >= 1.0 || faceVelocity[face] == kNoVelocity ||
            !findMeanFlow(cell, axis, mean))
            continue;
        // Its particles keep their own velocity and add the kick, but travel as the open faces' do.
        vec4 own = flowOf(face);
        float velocity = own[kVelocity] - own[kKick] + mean[kKick];
        vec4 flow =
            mix(vec4(velocity, mean[kKick], mean[kAcceleration], mean[kVelocity] + mean[kDrift] - velocity),
                own, trust);
        faceVelocity[face] = flow[kVelocity];
        faceKick[face] = flow[kKick];
        faceAcceleration[face] = flow[kAcceleration];
        faceDrift[face] = flow[kDrift];
    }
}
