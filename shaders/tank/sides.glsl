// What the tank's six sides do to places and stencils. Both of their kinds are closed.

/// `end` is 0 for the low side along the axis, and 1 for the high one.
int kindOfSide(int axis, int end)
{
    return params.sides[end][axis];
}

/// For each axis, whether the side that is nearer to a place is a wall.
bvec3 areNearerSidesWalls(vec3 place)
{
    ivec3 kinds =
        mix(params.sides[0].xyz, params.sides[1].xyz, greaterThan(2.0 * place, vec3(GRID.cells.xyz)));
    return equal(kinds, ivec3(kWallSide));
}

vec3 clampToTank(vec3 place)
{
    return clamp(place, vec3(kWallGap), vec3(GRID.cells.xyz) - kWallGap);
}

/// Stands for the cell centres, where an axis stands for its faces.
const int kCentres = 3;

/// The eight faces or centres around a place: the first of them, and how far the place is towards the last.
/// Clamping folds what would fall beyond a wall back in, as a mirror would. So water slips freely along the
/// walls, and a full cell beside one is as dense as any other.
void findStencil(vec3 place, int axis, out ivec3 first, out vec3 fraction)
{
    precise vec3 at = clamp(place - 0.5, vec3(0), vec3(GRID.cells.xyz - 1));
    at = mix(at, place, equal(ivec3(0, 1, 2), ivec3(axis)));
    first = ivec3(at);
    precise vec3 rest = at - vec3(first);
    fraction = rest;
}
