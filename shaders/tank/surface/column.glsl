// Finds the level of a calm surface from all the water of five cells, one above another. A cell's own density
// ripples as the layers of particles pass through it, which would feed or starve a small wave. Include it
// after the level.

const int kColumnReach = 2;

/// From 0 to 1, how nearly the solids leave each cell of the column the same room, as an upright wall does.
float evennessOfColumn(int cell)
{
    int axis = params.up.w;
    float unevenness = 0.0;
    for (int row = -kColumnReach; row <= kColumnReach; ++row) {
        int other = cellAlong(cell, axis, row);
        unevenness = max(unevenness, abs(fullDensity[other] - fullDensity[cell]));
        if (row < kColumnReach && !seesAlong(other, axis, 1))
            return 0.0;
    }
    return 1.0 - smoothstep(0.0, 0.05, unevenness);
}

/// The density that the column's level gives the cell. Sheets, splashes, shores and surfaces that tension
/// shapes keep the one that they have.
float levelInColumn(ivec3 at, float own)
{
    int cell = cellIndex(at);
    int axis = params.up.w;
    float weight = weightAlongUp();
    if (at[axis] < kColumnReach || at[axis] >= GRID.cells[axis] - kColumnReach || weight <= params.tension)
        return own;
    float top = rawDensity[cellAbove(cell, kColumnReach)];
    float bottom = rawDensity[cellAbove(cell, -kColumnReach)];
    float trust = 1.0 - smoothstep(0.2, 0.4, top + abs(1.0 - bottom));
    if (trust == 0.0)
        return own;
    trust *= 1.0 - smoothstep(0.25, 1.0, params.tension / weight);
    if (hasSolids())
        trust *= evennessOfColumn(cell);
    float depth = bottom + rawDensity[cellBefore(cell, axis)] + rawDensity[cell] +
                  rawDensity[cellAfter(cell, axis)] + top - (kColumnReach + 0.5);
    float rest = 1.0 - min(abs(depth), 1.0);
    return mix(own, depth > 0.0 ? 1.0 - 0.5 * rest * rest : 0.5 * rest * rest, trust);
}
