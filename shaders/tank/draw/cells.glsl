// Finds the cell of the grid that a ray shows, and its value.

struct CellHit
{
    float depth; ///< or kFar
    ivec3 cell;
    int axis; ///< that the face which is met lies across
};

int typeOf(ivec3 at)
{
    int cell = cellIndex(GRID, at);
    return isLiquid(cell) ? kLiquidCell : openVolumeOf(cell) < 0.5 ? kSolidCell : kAirCell;
}

/// Spray has a speed and a density, though the solver counts its cell as air.
bool holdsWater(ivec3 at)
{
    return typeOf(at) != kSolidCell && density[cellIndex(GRID, at)] > 0.1;
}

bool hasValue(ivec3 at)
{
    if (inspection.quantity == kShowsSpeed || inspection.quantity == kShowsDensity)
        return holdsWater(at);
    return inspection.quantity == kShowsCellType || typeOf(at) == kLiquidCell;
}

BUFFER(35, readonly, float, faceKick);

/// As the particles left it, before the closing kick.
float divergenceOf(ivec3 at)
{
    float outflow = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        int low = planeIndex(axis, cellIndex(GRID, at));
        vec2 faces = facesOf(at, axis) - vec2(faceKick[low], faceKick[cellAfter(low, axis)]);
        outflow += (at[axis] + 1 < GRID.cells[axis] ? faces.y : 0.0) - (at[axis] > 0 ? faces.x : 0.0);
    }
    return outflow / params.cellSize;
}

float valueOf(ivec3 at)
{
    switch (inspection.quantity) {
    case kShowsSpeed:
        return length(velocityOf(at));
    case kShowsPressure:
        return pascalsIn(cellIndex(GRID, at));
    case kShowsDivergence:
        return divergenceOf(at);
    case kShowsDensity:
        return density[cellIndex(GRID, at)] * inspection.restDensity;
    }
    return typeOf(at);
}

ivec3 cellAt(vec3 place)
{
    return clamp(ivec3(floor(place)), ivec3(0), GRID.cells.xyz - 1);
}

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
        if (isLiquid(cellIndex(GRID, hit.cell)))
            return hit;
        vec3 exits = abs(vec3(hit.cell + max(sense, 0)) - ray.start) * pace;
        hit.axis = exits.x <= min(exits.y, exits.z) ? 0 : exits.y <= exits.z ? 1 : 2;
        hit.depth = exits[hit.axis];
        hit.cell += sense * ivec3(equal(ivec3(0, 1, 2), ivec3(hit.axis)));
    }
    hit.depth = kFar;
    return hit;
}
