// Which particles the drains take.
#include "holes.glsl"

/// A particle this near to a drain or a wall has reached it.
const float kTouch = 0.05;

bool reachesDrain(int drain, vec3 start, vec3 place)
{
    // No step is longer than the distance to the drain, so even a sheet of it is found.
    float left = min(distance(start, place), 64.0);
    vec3 back = (start - place) / max(left, 1e-9);
    for (float apart = distanceTo(drain, place); apart < left + kTouch; apart = distanceTo(drain, place)) {
        if (apart < kTouch)
            return true;
        place += apart * back;
        left -= apart;
    }
    return false;
}

bool mayBeAtDrain(vec3 place)
{
    for (int drain = params.solidCount; drain < params.bodyCount; ++drain)
        if (distanceTo(drain, place) < 3.0)
            return true;
    return false;
}

/// The grid holds the water at a wall, so its flow lacks the last of the way into a hole. That is xyz. w is
/// how far from the wall the particle then ends, plus 1, or 0 if no hole draws on it.
vec4 pullOfHoles(vec3 start, vec3 place)
{
    vec4 pull = vec4(0);
    if (!mayBeAtDrain(start))
        return pull;
    View view;
    findView(start, kAtStart, view);
    vec4 wall;
    [[dont_unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = cornerAt(view, corner);
        int cell = cellIndex(at);
        if (!isSeen(view, corner) || !hasHole(cell) || holes[cell].speed == 0.0)
            continue;
        vec3 normal = holeNormal(cell);
        wall = vec4(normal, heightOverHole(cell) - dot(normal, vec3(at) + 0.5));
        float height = dot(wall, vec4(start, 1));
        // Over a thick solid, the grid's flow has already stopped at the cell's lower face.
        float top = heightOverHole(cell) + 0.5;
        float span = hasSolids() && cuts[cell].clearance < top ? min(top, 1.0) : top;
        vec3 over = start + normal * (heightOverHole(cell) - height);
        vec3 tents = max(1.0 - abs(over - vec3(view.first + cornerOf(corner)) - 0.5), 0.0);
        pull += vec4(-normal * tents.x * tents.y * tents.z * clamp((top - height) / span, 0.0, 1.0) *
                         outflowOf(cell, closingPressure[cell]) * (params.dt / params.cellSize),
                     1);
    }
    return pull.w == 0.0 ? vec4(0) : vec4(pull.xyz, 1.0 + max(dot(wall, vec4(place + pull.xyz, 1)), -0.5));
}

/// Under water, only what gets to the wall leaves by a hole, however far its drain sticks out.
bool isDrained(vec3 start, vec3 place, vec4 pull)
{
    if (pull.w != 0.0 && pull.w > 1.0 + 2.0 * kSolidGap)
        return false;
    if (pull.w != 0.0 && pull.w < 1.0 + kSolidGap && pull.xyz != vec3(0))
        return true;
    for (int drain = params.solidCount; drain < params.bodyCount; ++drain)
        if (reachesDrain(drain, start, place))
            return true;
    return false;
}
