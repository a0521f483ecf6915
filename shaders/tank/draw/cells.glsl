// Finds the cell of the grid that a ray shows.
#include "cell_values.glsl"

struct CellHit
{
    float depth; ///< or kFar
    ivec3 cell;
    int axis; ///< that the face which is met lies across
};

/// To the slice's plane, which may lie behind the ray's start.
float depthOfPlane(Ray ray)
{
    float slope = ray.direction[inspection.sliceAxis];
    return abs(slope) < 1e-6 ? -1.0 : (inspection.sliceAt - ray.start[inspection.sliceAxis]) / slope;
}

CellHit traceSlice(Ray ray)
{
    float depth = depthOfPlane(ray);
    vec3 place = along(ray, depth);
    place[inspection.sliceAxis] = inspection.sliceAt;
    bool isShown = inspection.voxels != kAllVoxels && depth > 0.0 &&
                   place == clamp(place, stage.low.xyz - 1e-3, stage.high.xyz + 1e-3);
    return CellHit(isShown ? depth : kFar, cellAt(place), inspection.sliceAxis);
}

/// Walks from cell to cell (Amanatides and Woo 1987) to the first liquid one.
CellHit traceVoxels(Ray ray, float farthest)
{
    vec2 span = shownSpan(ray);
    vec3 entry = abs(shownNormal(along(ray, span.x)));
    CellHit hit = CellHit(span.x, ivec3(0), entry.x > 0.5 ? 0 : entry.y > 0.5 ? 1 : 2);
    float plane = depthOfPlane(ray);
    if (inspection.voxels != kAllVoxels && (plane < 0.0 || plane > span.x))
        hit = CellHit(plane < 0.0 ? kFar : plane, ivec3(0), inspection.sliceAxis);
    float end = inspection.voxels == kNoVoxels ? 0.0 : min(span.y, farthest);

    hit.cell = cellAt(along(ray, min(hit.depth, end) + 1e-3));
    ivec3 sense = ivec3(step(0.0, ray.direction)) * 2 - 1;
    vec3 pace = 1.0 / max(abs(ray.direction), 1e-9);
    while (hit.depth < end && isInside(GRID, hit.cell)) {
        if (isLiquid(cellIndex(hit.cell)))
            return hit;
        vec3 exits = abs(vec3(hit.cell + max(sense, 0)) - ray.start) * pace;
        hit.axis = exits.x <= min(exits.y, exits.z) ? 0 : exits.y <= exits.z ? 1 : 2;
        hit.depth = exits[hit.axis];
        hit.cell += sense * ivec3(equal(ivec3(0, 1, 2), ivec3(hit.axis)));
    }
    hit.depth = kFar;
    return hit;
}

/// Whether the slice hides what lies behind this cell of it.
bool isOpaque(CellHit slice)
{
    return slice.depth < kFar &&
           (hasValue(quantityOn(kOnSlice), slice.cell) || typeOf(slice.cell) == kSolidCell);
}
