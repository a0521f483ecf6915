// Water on a floor that is too thin for a liquid cell. Its pressure is hydrostatic, as that of shallow water
// is. The floor bears it, and it spreads under its own weight, which is what holds it still on a beach.

BUFFER(17, readonly, float, fullDensity);

/// How much wider than a cell the water of one is, by what upright thin walls fold into it.
float foldedWidth(int cell)
{
    if (!isNearWall(cell) || abs(dot(awayFromWall(cell), vec3(params.up.xyz))) > 0.5)
        return 1.0;
    return sights[cell].apart < 1.0 ? sights[cell].apart + 0.5 : 1.0;
}

/// The water from a floor up to the cell above this one: its thickness, and that times its height over the
/// centre.
vec2 filmColumn(ivec3 at)
{
    int axis = params.up.w;
    int up = params.up[axis];
    int cell = cellIndex(clamp(at, ivec3(0), GRID.cells.xyz - 1));
    vec2 column = vec2(0);
    [[dont_unroll]] for (int row = 1; row >= -2; --row) {
        int here = cellAlong(cell, axis, row * up);
        if (row == 1 && !sees(cell, params.up.xyz))
            continue;
        column += rawDensity[here] * fullDensity[here] * vec2(1, row) / foldedWidth(here);
        // The first cell in the floor still has some of the scatter.
        if (at[axis] + row * up == (up > 0 ? 0 : GRID.cells[axis] - 1) ||
            (row < 0 && phaseOf(pastContents[here]) == kNothing) || !sees(here, -params.up.xyz))
            break;
    }
    return column;
}

/// The same in the next cell to one side. A thin floor may rise past that one's centre, and a thin wall is a
/// mirror.
float filmBeside(ivec3 at, ivec3 offset)
{
    int cell = cellIndex(at);
    if (!sees(cell, offset))
        offset = sees(cell, offset + params.up.xyz) ? offset + params.up.xyz : ivec3(0);
    return filmColumn(at + offset).x;
}

/// Out of the nearest solid, as the cells round one have it.
vec3 normalOfCell(ivec3 at)
{
    vec3 normal;
    for (int axis = 0; axis < 3; ++axis) {
        ivec3 next = ivec3(mat3(1)[axis]);
        normal[axis] = cuts[cellIndex(min(at + next, GRID.cells.xyz - 1))].clearance -
                       cuts[cellIndex(max(at - next, 0))].clearance;
    }
    return normal / max(length(normal), 1e-6);
}

/// At a cell's centre, and as w how much of a film there is. It is zero for spray.
vec4 filmGradientIn(ivec3 at)
{
    if (!isInside(GRID, at))
        return vec4(0);
    int axis = params.up.w;
    vec3 up = vec3(params.up.xyz);
    int cell = cellIndex(at);
    float clearance = hasSolids() ? cuts[cell].clearance : kMaxClearance;
    float bed = thinBedUnder(cell);
    vec3 normal = bed > 0.0 ? awayFromWall(cell) : clearance < 2.0 ? normalOfCell(at) : vec3(0);
    float facesUp = dot(normal, up);
    bool isOnSolid = facesUp > 1e-3;
    if (!isOnSolid && at[axis] != (params.up[axis] > 0 ? 0 : GRID.cells[axis] - 1))
        return vec4(0);

    // On a thick solid, the thickest film has its middle 0.3 cells up. On a thin one it may fill the cell.
    vec2 column = filmColumn(at);
    float height = clearance + facesUp * column.y / max(column.x, 1e-6);
    float borne = bed > 0.0   ? bed
                  : isOnSolid ? (1.0 - smoothstep(0.35, 0.6, height)) * smoothstep(0.87, 0.95, facesUp)
                              : 1.0;
    vec3 spreading = vec3(0);
    [[dont_unroll]] for (int turn = 1; turn < 3 && borne > 0.0; ++turn) {
        vec3 next = mat3(1)[(axis + turn) % 3];
        spreading -= 0.5 * dot(params.gravity.xyz, up) *
                     (filmBeside(at, ivec3(next)) - filmBeside(at, -ivec3(next))) * next;
    }
    vec3 support = isOnSolid ? normal * dot(normal, params.gravity.xyz - spreading) : vec3(0);
    return vec4(borne * (spreading + support), 1) * column.x;
}

float filmGradient(ivec3 at, int axis)
{
    vec4 sum = vec4(0);
    [[dont_unroll]] for (int side = 0; side < 2; ++side)
        sum += filmGradientIn(at - side * ivec3(mat3(1)[axis]));
    return sum[axis] / max(sum.w, 1e-6);
}
