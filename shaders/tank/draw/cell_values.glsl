// What a cell of the grid holds.

BUFFER(35, readonly, float, faceKick);

ivec3 cellAt(vec3 place)
{
    return clamp(ivec3(floor(place)), ivec3(0), GRID.cells.xyz - 1);
}

int typeOf(ivec3 at)
{
    int cell = cellIndex(at);
    return isLiquid(cell) ? kLiquidCell : openVolumeOf(cell) < 0.5 ? kSolidCell : kAirCell;
}

/// Spray has a speed and a density, though the solver counts its cell as air.
bool holdsWater(ivec3 at)
{
    return typeOf(at) != kSolidCell && density[cellIndex(at)] > 0.1;
}

bool hasValue(int quantity, ivec3 at)
{
    if (quantity < kShowsPressure || quantity == kShowsDensity)
        return holdsWater(at);
    return quantity == kShowsCellType || typeOf(at) == kLiquidCell;
}

ivec2 faceIndices(ivec3 at, int axis)
{
    return ivec2(planeIndex(axis, cellIndex(at)), planeIndex(axis, cellAfter(cellIndex(at), axis)));
}

/// On the low and the high face of a cell. One that no particle is near takes the other's.
vec2 facesOf(ivec3 at, int axis)
{
    ivec2 both = faceIndices(at, axis);
    vec2 faces = vec2(faceVelocity[both.x], faceVelocity[both.y]);
    faces = mix(faces, faces.yx, equal(faces, vec2(kNoVelocity)));
    return faces.x == kNoVelocity ? vec2(0) : faces;
}

/// As the particles left it, before the closing kick.
float divergenceOf(ivec3 at)
{
    float outflow = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        ivec2 both = faceIndices(at, axis);
        vec2 faces = facesOf(at, axis) - vec2(faceKick[both.x], faceKick[both.y]);
        outflow += (at[axis] + 1 < GRID.cells[axis] || kindOfSide(axis, 1) == kOpenSide ? faces.y : 0.0) -
                   (at[axis] > 0 || kindOfSide(axis, 0) == kInletSide ? faces.x : 0.0);
    }
    return outflow / params.cellSize;
}

/// Any quantity but a start. Those that only cells have are not interpolated.
float anyValueAt(int quantity, vec3 place)
{
    if (quantity < kShowsDivergence)
        return valueAt(quantity, place);
    ivec3 at = cellAt(place);
    if (quantity == kShowsDivergence)
        return divergenceOf(at);
    return quantity == kShowsDensity ? rawDensity[cellIndex(at)] * inspection.restDensity : typeOf(at);
}
