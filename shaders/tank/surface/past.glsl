// Looks up what was at a place before the substep. Include it after the contents, the level and the
// pressures.

/// Beside a thin wall, the past is known only of the cells that were on the same side, round the one that the
/// wall came from.
struct Past
{
    ivec3 middle;
    uint hidden; ///< 0 if all of it is known
};

Past pastOf(ivec3 at)
{
    int cell = cellIndex(at);
    return isNearWall(cell) ? Past(at + ivec3(round(127.0 * unpackSnorm4x8(sights[cell].wallSource).xyz)),
                                   sights[cell].hiddenBefore)
                            : Past(at, 0);
}

bool wasSeen(Past past, ivec3 at)
{
    ivec3 offset = at - past.middle;
    return past.hidden == 0 || (offset == clamp(offset, -1, 1) && (past.hidden & bitOf(offset)) == 0);
}

/// The cell that something came from, or the nearest to that on its own side.
ivec3 cellBefore(Past past, ivec3 at, vec3 travel)
{
    vec3 origin = clampToTank(vec3(at) + 0.5 - travel);
    ivec3 best = cellHolding(origin);
    if (wasSeen(past, best))
        return best;
    float least = 1e30;
    [[dont_unroll]] for (int i = 0; i < 27; ++i) {
        ivec3 other = clampToGrid(past.middle + unflatten(i, ivec3(3)) - 1);
        float apart = distance(vec3(other) + 0.5, origin);
        if (wasSeen(past, other) && apart < least) {
            best = other;
            least = apart;
        }
    }
    return best;
}

/// The eight centres round a place are nearer to it than this.
const float kStencilReach = 2.0;

/// The eight that findStencil() has found the first of.
int[8] cellsOfStencil(ivec3 first)
{
    int cells[8];
    cells[0] = cellIndex(first);
    [[unroll]] for (int corner = 1; corner < 8; ++corner)
        cells[corner] = cellAfter(cells[corner - (1 << findMSB(corner))], findMSB(corner));
    return cells;
}

/// Beyond the last centres it is hydrostatic.
float pressureInOpenWater(vec3 place)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, kCentres, first, fraction);
    int cells[8] = cellsOfStencil(first);
    float pressures[8];
    [[unroll]] for (int corner = 0; corner < 8; ++corner)
        pressures[corner] = openingPressure[cells[corner]];
    return interpolate(pressures, fraction) + dot(params.gravity.xyz, place - 0.5 - vec3(first) - fraction);
}

/// From the cells that are not solid, it is hydrostatic. `source` stands in where walls hide all of them.
/// The place is `apart` cells from the one that asks.
float pressureAt(Past past, ivec3 source, vec3 place, float apart)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, kCentres, first, fraction);
    vec2 sum = vec2(0);
    // Water that has come from afar may have been at a solid that is not near its block.
    bool mayBeSolid = hasSolids() || (params.solidCount != 0 && apart > kSolidsReach - kStencilReach);
    int cells[8] = cellsOfStencil(first);
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = first + cornerOf(corner);
        int cell = cells[corner];
        float pressure = openingPressure[cell] + dot(params.gravity.xyz, place - vec3(at) - 0.5);
        uint entry = mayBeSolid ? contents[cell] : kWater;
        sum += (phaseOf(entry) != kNothing && wasSeen(past, at) ? cornerWeight(fraction, corner) : 0.0) *
               vec2(pressure, 1);
    }
    if (past.hidden != 0 && sum.y < 1e-6)
        return openingPressure[cellIndex(source)] + dot(params.gravity.xyz, place - vec3(source) - 0.5);
    return sum.x / max(sum.y, 1e-12);
}

/// By how much the closing pressure is expected to exceed the opening one, for the water that was in a cell.
/// A change that went on as it was would give twice the last lead, but part of that is noise. The jolt of a
/// start has none.
float trendFrom(int cell)
{
    const float kLeads = 1.4;
    return (params.lastDt > 0.0 ? kLeads : 0.0) * (closingPressure[cell] - openingPressure[cell]);
}

/// The highest phase that was beside the place that this cell's water came from, and the freshest contents
/// that were beside the place that its wall came from.
uint phaseAround(Past past, int cell, ivec3 source, ivec3 wallSource, out uint freshest)
{
    freshest = 0;
    uint phase = kNothing;
    [[unroll]] for (int side = 0; side < 6; ++side) {
        uvec2 others = uvec2(contents[neighbourOf(cellIndex(source), side)],
                             contents[neighbourOf(cellIndex(wallSource), side)]);
        if (unpackUnorm4x8(openness[cellWithFace(cell, side)])[side / 2] == 0.0)
            continue;
        if ((others.x & kSunken) == 0 && wasSeen(past, source + neighbourOffset(side)))
            phase = max(phase, phaseOf(others.x));
        if ((others.y & kSunken) == 0 && wasSeen(past, wallSource + neighbourOffset(side)))
            freshest = max(freshest, others.y);
    }
    return phase;
}
