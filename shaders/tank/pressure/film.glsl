// Water on a floor that is too thin for a liquid cell. Its pressure is hydrostatic, as that of shallow water is.
// The floor bears it, and it spreads under its own weight, which is what holds it still on a beach.

BUFFER(17, readonly, float, fullDensity);

/// The water from a floor up to the cell above this one: its thickness, and that times its height over the centre.
vec2 filmColumn(ivec3 at)
{
    int axis = params.up.w;
    int up = params.up[axis] * GRID.strides[axis];
    int cell = cellIndex(GRID, clamp(at, ivec3(0), GRID.cells.xyz - 1));
    vec2 column = vec2(0);
    [[dont_unroll]] for (int row = 1; row >= -2; --row) {
        int here = cell + row * up;
        column += rawDensity[here] * fullDensity[here] * vec2(1, row);
        // The first cell in the floor still has some of the scatter.
        if (at[axis] + row * params.up[axis] == (up > 0 ? 0 : GRID.cells[axis] - 1) || (row < 0 && phaseOf(contents[here]) == kNothing))
            break;
    }
    return column;
}

/// At a cell's centre, and as w how much of a film there is. It is zero for spray.
vec4 filmGradientIn(ivec3 at)
{
    int axis = params.up.w;
    int cell = cellIndex(GRID, at);
    bool isOnSolid = hasSolids() && cuts[cell].clearance < 2.0;
    if (!isInside(GRID, at) || (!isOnSolid && at[axis] != (params.up[axis] > 0 ? 0 : GRID.cells[axis] - 1)))
        return vec4(0);
    vec3 up = vec3(params.up.xyz);
    vec3 normal = vec3(0);
    vec3 slope = vec3(0);
    [[dont_unroll]] for (int other = 0; other < 3; ++other) {
        ivec3 next = ivec3(mat3(1)[other]);
        if (isOnSolid)
            normal[other] = cuts[cellIndex(GRID, min(at + next, GRID.cells.xyz - 1))].clearance - cuts[cellIndex(GRID, max(at - next, 0))].clearance;
        if (other != axis)
            slope[other] = 0.5 * (filmColumn(at + next).x - filmColumn(at - next).x);
    }
    vec2 column = filmColumn(at);
    normal /= max(length(normal), 1e-6);
    float facesUp = dot(normal, up);
    vec3 spreading = -dot(params.gravity.xyz, up) * slope;
    if (facesUp <= 0.0 || !isOnSolid)
        return vec4(spreading, 1) * (at[axis] == (params.up[axis] > 0 ? 0 : GRID.cells[axis] - 1) ? column.x : 0.0);

    // The thickest film has its middle 0.3 cells up. On a slope of over 25°, the shore is within reach of the liquid's
    // own pressure, and what lies beyond it runs down.
    float height = cuts[cell].clearance + facesUp * column.y / max(column.x, 1e-6);
    float borne = (1.0 - smoothstep(0.35, 0.6, height)) * smoothstep(0.87, 0.95, facesUp);
    return vec4(borne * (spreading + normal * dot(normal, params.gravity.xyz - spreading)), 1) * column.x;
}

float filmGradient(ivec3 at, int axis)
{
    vec4 sum = vec4(0);
    [[dont_unroll]] for (int side = 0; side < 2; ++side)
        sum += filmGradientIn(at - side * ivec3(mat3(1)[axis]));
    return sum[axis] / max(sum.w, 1e-6);
}
