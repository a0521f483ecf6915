// What the tank's six sides do to places and stencils. open_sides.glsl has what passes them.

/// `end` is 0 for the low side along the axis, and 1 for the high one.
int kindOfSide(int axis, int end)
{
    return params.sides[end][axis];
}

/// For each axis, whether the side that is nearer to a place is a wall.
bvec3 areNearerSidesWalls(vec3 place)
{
    ivec3 kinds = mix(params.sides[0].xyz, params.sides[1].xyz, greaterThan(2.0 * place, params.size));
    return equal(kinds, ivec3(kWallSide));
}

/// The nearer of the two along an axis, as kFirstSide counts them.
int sideAlong(int axis, vec3 place)
{
    return kFirstSide + 2 * axis + int(2.0 * place[axis] >= params.size[axis]);
}

vec3 clampToTank(vec3 place)
{
    return clamp(place, vec3(kWallGap), params.size - kWallGap);
}

ivec3 clampToGrid(ivec3 cell)
{
    return clamp(cell, ivec3(0), GRID.cells.xyz - 1);
}

/// The cell that holds a place in the tank.
ivec3 cellHolding(vec3 place)
{
    return has(kOddSize) ? min(ivec3(place), GRID.cells.xyz - 1) : ivec3(place);
}

/// A cell's width along each axis. The last one reaches to the tank's far side, wherever that is.
vec3 spansOf(ivec3 cell)
{
    return has(kOddSize) ? mix(vec3(1), params.size - vec3(GRID.cells.xyz - 1),
                               greaterThanEqual(cell, GRID.cells.xyz - 1))
                         : vec3(1);
}

vec3 faceAreasOf(ivec3 cell)
{
    vec3 spans = spansOf(cell);
    return spans.yzx * spans.zxy;
}

float volumeOf(ivec3 cell)
{
    return spansOf(cell).x * faceAreasOf(cell).x;
}

/// A place as it would lie if the last cells were as wide as the others.
vec3 evenedOut(vec3 place)
{
    if (!has(kOddSize))
        return place;
    vec3 last = vec3(GRID.cells.xyz - 1);
    precise vec3 evened =
        min(place, last) + clamp((place - last) / (params.size - last), 0.0, 1.0 - kWallGap);
    return evened;
}

/// The sides are mirrors. What lies between the last centre and its image stands for the space from that
/// centre to the far side, and back.
vec3 mirroredIntoTank(vec3 place)
{
    vec3 cells = vec3(GRID.cells.xyz);
    vec3 mirrored = cells - abs(cells - abs(place));
    return has(kOddSize) ? mirrored + 2.0 * max(mirrored - (cells - 0.5), 0.0) * (params.size - cells)
                         : mirrored;
}

/// Stands for the cell centres, where an axis stands for its faces.
const int kCentres = 3;

/// The eight faces or centres around a place: the first of them, and how far the place is towards the last.
/// Clamping folds what would fall beyond a wall back in, as a mirror would. So water slips freely along the
/// walls, and a full cell beside one is as dense as any other.
void findStencil(vec3 place, int axis, out ivec3 first, out vec3 fraction)
{
    precise vec3 at = clamp(place - 0.5, vec3(0), vec3(GRID.cells.xyz - 1));
    at = mix(at, evenedOut(place), equal(ivec3(0, 1, 2), ivec3(axis)));
    first = ivec3(at);
    precise vec3 rest = at - vec3(first);
    fraction = rest;
}

/// The walls mirror the flow along them, so within half a cell of one it has no gradient across it.
vec3 levelAtWalls(vec3 gradient, vec3 place, int axis)
{
    for (int across = 0; across < 3; ++across)
        if (across != axis && (place[across] < 0.5 || place[across] >= GRID.cells[across] - 0.5))
            gradient[across] = 0.0;
    return gradient;
}

/// For the far end and the top.
bvec2 areOpenSidesWithin(vec3 place, float reach)
{
    return has(kOpenSides)
               ? bvec2(kindOfSide(0, 1) == kOpenSide && place.x + reach >= params.size.x - kWallGap,
                       kindOfSide(1, 1) == kOpenSide && place.y + reach >= params.size.y - kWallGap)
               : bvec2(false);
}
