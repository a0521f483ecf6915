// The water in the seam under a free body lifts that with the pressure of still water at its level. This is
// the same pressure on what the body lies against, over the area that the grid has closed there.

uint seamBlock;

uint nearSolidsIn(int word)
{
    return nearSolids[seamBlock * kSolidWords + word];
}

bool isWetAndFree(int body)
{
    return bodies[body].level.w != 0.0 && !isThin(body);
}

void addSeamOnSide(ivec3 at, int axis, int high)
{
    int body = nearestBody(cellIndex(at));
    if (at[axis] != high * (GRID.cells[axis] - 1) || kindOfSide(axis, high) != kWallSide ||
        !isWetAndFree(body))
        return;
    vec3 place = vec3(at) + 0.5;
    place[axis] = high * params.size[axis];
    float closed = sharesOf(packShares(faceAreasOf(at)))[axis] - areaInSide(at, axis, high);
    addLoad(place, closed * mat3(2 * high - 1)[axis], max(headAt(body, place), 0.0) * kickedShares());
}

/// Along a normal that no body hides, the true areas add up to the grid's.
void addSeamOnSolid(int solid, ivec3 at)
{
    const float kBlur = 1.75;
    vec3 centre = vec3(at) + 0.5;
    float apart = distanceTo(solid, centre);
    if (abs(apart) >= kBlur)
        return;
    vec3 normal = normalAt(solid, centre);
    vec3 foot = centre - apart * normal;
    float pressure = 0.0;
    FOR_EACH_NEAR_SOLID(body)
    if (isWetAndFree(body) && distanceTo(body, foot) < kBlur)
        pressure = max(pressure, headAt(body, foot));
    vec3 counted = phaseOf(contents[cellIndex(at)]) != kNothing ? areaOf(solid, at) : vec3(0);
    if (pressure > 0.0 && clampToTank(foot + 0.25 * normal) == foot + 0.25 * normal)
        addLoad(foot, -normal * max(1.0 - abs(apart), 0.0) * volumeOf(at) - counted,
                pressure * kickedShares());
}

void addSeams(uint block, ivec3 at)
{
    seamBlock = block;
    int solid = bearer - kFirstSolid;
    if (cuts[cellIndex(at)].clearance >= kMaxClearance)
        return;
    if (solid < 0)
        addSeamOnSide(at, (bearer - kFirstSide) / 2, (bearer - kFirstSide) % 2);
    else if (!isThin(solid) && !isWetAndFree(solid))
        addSeamOnSolid(solid, at);
}
