// An inlet holds the face next to it as a wall does, but at the speed of the water that comes in.
#include "../open_sides.glsl"
#include "faces.glsl"

/// It is a part of the face's side drag.
float dragOfInlet(ivec3 at, int axis)
{
    ivec3 first = at - ivec3(1, 0, 0);
    return axis == 0 && isAtInlet(first)
               ? 2.0 * params.diffusion * wetness[cellIndex(first)].x * min(areaInSide(first, 0, 0), 1.0)
               : 0.0;
}
