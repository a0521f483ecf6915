// How much of a cell a probe's box holds.

/// Along each axis, from 0 to 1.
vec3 overlapOf(ivec3 at, vec3 low, vec3 high)
{
    vec3 spans = spansOf(at);
    return max(min(high, vec3(at) + spans) - max(low, vec3(at)), 0.0) / spans;
}
