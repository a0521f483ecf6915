// How the walls hold the faces beside them. A wall that lies θ of the way to the next face has 1/θ times the
// weight of that link (Gibou et al. 2002), so the liquid stands still on the wall's true place. A face within
// a solid is held as hard as any can be.
#include "../open_sides.glsl"
#include "../pressure/local_forces.glsl"
#include "inlet.glsl"
#include "wall_law.glsl"

const float kNearestWall = 1.0 / 32.0;

/// A face, and the water round it.
struct Site
{
    ivec3 at;
    int axis;
    int cell;
    int before;
    float wet;       ///< the share of a wall there that the water is taken to touch
    float thickness; ///< of a film, or a cell at least
};

Site siteOf(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    int before = cellBefore(cell, axis);
    float water = 0.5 * (min(rawDensity[cell], 1.0) + min(rawDensity[before], 1.0));
    bool isFilm = !isLiquid(cell) && !isLiquid(before);
    return Site(at, axis, cell, before, isFilm ? min(2.0 * water, 1.0) : 1.0, isFilm ? water : 2.0);
}

/// With the wall law. `solid` is -1 for the tank.
float withWallLaw(Site site, float laminar, float area, float height, int solid)
{
    const float kWettingFilm = 0.05;
    if (params.roughness == 0.0 || area + laminar == 0.0 ||
        scatteredVelocity(planeIndex(site.axis, site.cell)) == kNoVelocity)
        return laminar;
    vec3 velocity = solid < 0 ? vec3(0) : -surfaceVelocity(solid, faceMiddle(site.at, site.axis), vec3(0));
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
        velocity[axis] += axis == site.axis ? scatteredVelocity(planeIndex(axis, site.cell))
                                            : velocityAcross(site.cell, site.axis, axis);
    // A logarithmic profile has its mean speed at 1/e of its depth.
    return dragOfWall(laminar, area * min(site.thickness / kWettingFilm, 1.0),
                      length(velocity) * params.dt / params.cellSize,
                      min(height, max(site.thickness, kWettingFilm) * exp(-1.0)));
}

float dragOfSides(Site site)
{
    float along = 0.0;
    float area = 0.0;
    float across = dragOfInlet(site.at, site.axis);
    [[dont_unroll]] for (int side = 0; side < 6; ++side) {
        int axis = side / 2;
        int end = side % 2;
        int cell = axis == site.axis && end == 0 ? site.before : site.cell;
        if (site.at[axis] != (end == 0 ? int(axis == site.axis) : GRID.cells[axis] - 1) ||
            kindOfSide(axis, end) > (axis == site.axis ? kMirrorSide : kWallSide) ||
            !sees(cell, neighbourOffset(side)))
            continue;
        if (axis == site.axis) {
            across += isLiquid(cell) ? 2.0 * params.diffusion * wetness[cell].x : 0.0;
            continue;
        }
        float share = min(areaInSide(site.at, axis, end), 1.0);
        along += share * params.diffusion * site.wet / (end == 0 ? 0.5 : wayToSide(site.at, axis));
        area += share;
    }
    return across + withWallLaw(site, along, area, 0.5, -1);
}

float clearanceOfFace(int cell, int axis)
{
    return 0.5 * (cuts[cell].clearance + cuts[cellBefore(cell, axis)].clearance);
}

/// `links` are the face's own, on each of its six sides.
float dragOfThickSolid(Site site, float links[6], int solid)
{
    float own = clearanceOfFace(site.cell, site.axis);
    float laminar = own < kNearestWall ? params.diffusion / kNearestWall : 0.0;
    [[dont_unroll]] for (int side = 0; side < 6 && own >= kNearestWall; ++side) {
        ivec3 next = site.at + neighbourOffset(side);
        if (!isInside(GRID, next) || next[site.axis] == 0)
            continue;
        float other = clearanceOfFace(cellIndex(next), site.axis);
        float weight = params.diffusion * site.wet * min((own - other) / own, 1.0 / kNearestWall);
        laminar += other < kNearestWall
                       ? max(weight - (links[side] > 0.0 ? params.diffusion * site.wet : 0.0), 0.0)
                       : 0.0;
    }
    // The grid blurs the wall, and the water that it touches lies a third of a cell from it.
    return withWallLaw(site, laminar, 0.5 * (length(solidArea(site.cell)) + length(solidArea(site.before))),
                       1.0 / 3.0, solid);
}

float dragOfThinWall(Site site, int solid)
{
    vec3 away = awayFromWall(site.cell);
    float apart = 0.5 * (sights[site.cell].apart + sights[site.before].apart);
    float laminar = 0.0;
    float area = 0.0;
    [[dont_unroll]] for (int side = 0; side < 6; ++side) {
        bool isAcross = side / 2 == site.axis;
        bvec2 see = bvec2(sees(site.before, neighbourOffset(side)), sees(site.cell, neighbourOffset(side)));
        if (isAcross ? see[side % 2] : all(see))
            continue;
        float facing = abs(away[side / 2]);
        laminar +=
            params.diffusion * site.wet / clamp(apart / max(facing, 0.1), kNearestWall, isAcross ? 1.5 : 1.0);
        area += isAcross ? 0.0 : facing;
    }
    return withWallLaw(site, laminar, area, 0.5 * (apart + 0.5), solid);
}

/// Of both kinds together, which the stronger of the two bears.
float dragOfSolids(Site site, float links[6], out int solid)
{
    solid = -1;
    vec2 drags = vec2(0);
    if (hasSolids() && clearanceOfFace(site.cell, site.axis) < 1.5) {
        solid =
            nearestBody(cuts[site.cell].clearance < cuts[site.before].clearance ? site.cell : site.before);
        drags.x = dragOfThickSolid(site, links, solid);
    }
    if (isNearWall(site.cell) && isNearWall(site.before)) {
        drags.y = dragOfThinWall(site, nearestWall(site.cell));
        solid = drags.y > drags.x ? nearestWall(site.cell) : solid;
    }
    return drags.x + drags.y;
}
