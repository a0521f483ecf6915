// What the kernels that draw the streamlines share.

layout(std140, binding = 3) uniform StreamlineBlock
{
    StreamlineParams streamlines;
};
/// Each line's in turn, from upstream. w is the share of the colour scale, or negative where the line has
/// ended.
BUFFER(4, , vec4, linePoints);
/// For each pixel, the nearest line: 16 bits of depth, 8 of its colour's share, and 8 of how much it covers.
BUFFER(5, , uint, lineMarks);

/// The depths along a ray between which the tank lies.
vec2 depthsOfTank(Ray ray)
{
    vec3 middle = 0.5 * params.size;
    return dot(middle - ray.start, ray.direction) + vec2(-1, 1) * length(middle);
}
