// The gather beside a thin wall. It reads the grid where it lies, as it may reach further than a tile's
// patch.
#include "../surface/contents.glsl"
#include "view.glsl"

/// As sampleMotion(). `offset` leads to where the sample really is, and `gradient` is APIC's.
vec4 sampleFoldedMotion(View view, int axis, out vec3 offset, out vec3 gradient)
{
    FaceStencil stencil = facesOf(view, axis);
    offset = offsetOf(stencil, axis, view.place);
    vec4 fallback = fallingMotion(axis);
    precise vec4 change = vec4(0);
    precise mat3 spread = mat3(1e-3);
    precise vec3 slope = vec3(0);
    [[dont_unroll]] for (int i = 0; i < 8; ++i) {
        ivec3 at = faceAt(stencil, axis, i);
        vec4 face = motionOnGrid(axis, cellIndex(at));
        if (weightAt(stencil, i) == 0.0)
            continue;
        vec3 arm = faceMiddle(at, axis) - view.place - offset;
        change += weightAt(stencil, i) * (face - fallback);
        spread += outerProduct(weightAt(stencil, i) * arm, arm);
        slope += weightAt(stencil, i) * (face.x == 0.0 ? 0.0 : face.y) * arm;
    }
    gradient = inverse(spread) * slope;
    return fallback + change;
}

/// The faces that a particle has sampled lie further from a wall than it does. Where the wall holds the
/// water, the way across it shrinks to the wall's own in proportion, as it does towards the tank's sides.
void followWalls(View view, mat3 offsets, inout vec3 travel, inout vec3 velocity)
{
    float weights[8] = centreWeights(view);
    precise vec3 held = vec3(0);
    vec4 nearest = vec4(0, 0, 0, kShedReach);
    int touched = -1;
    [[dont_unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = cornerAt(view, corner);
        int cell = cellIndex(at);
        if (weights[corner] == 0.0 || !isNearWall(cell))
            continue;
        vec3 away = awayFromWall(cell);
        float apart = max(sights[cell].apart + dot(away, view.place - eyeOf(at)), 0.0);
        float further = max(dot(away * away, away * offsets), 0.0);
        float leaving = dot(away, travel - (carriedBy(nearestWall(cell), view.place) - view.place));
        uint entry = contents[cell];
        if (phaseOf(entry) == kWater || ((entry & kReleased) != 0 && leaving < 0.0))
            held += weights[corner] * leaving * further / max(apart + further, 1e-6) * away;
        touched = apart < nearest.w ? nearestWall(cell) : touched;
        nearest = apart < nearest.w ? vec4(away, apart) : nearest;
    }
    travel -= held;
    if (touched < 0)
        return;
    vec3 wall = carriedBy(touched, view.place) - view.place;
    vec3 change =
        shedding(velocity - wall * (params.cellSize / params.dt), travel - wall, nearest.xyz, nearest.w);
    countStopped(kFirstSolid + touched, change, velocity - wall * (params.cellSize / params.dt));
    velocity += change;
    countImpulse(kFirstSolid + touched, view.place - bodies[touched].pivot.xyz, -change);
}
