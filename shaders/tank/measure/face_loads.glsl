// The loads that the water puts on one bearer through the faces, beyond those of the cells' pressure.
#include "../drains/holes.glsl"
#include "../pressure/gradient.glsl"
#include "../solids/bodies.glsl"
#include "../transfer/flow.glsl"

#include "../pressure/local_forces.glsl"
#include "../tension/contact_line.glsl"

BUFFER(4, readonly, float, faceMass);

int bearer;

/// The kernel adds them up. `sizes` are for the closing kick, and for the next opening one.
void addLoad(vec3 place, vec3 direction, vec2 sizes);

float scatteredVelocity(int face)
{
    return faceVelocity[face] == kNoVelocity ? kNoVelocity : faceVelocity[face] - faceKick[face];
}

/// The force on the particles round a face, less what the cells' pressure and `outside` account for. Near a
/// wall it is the wall's: that stops the half cell of water in front of it, and water that is denser than the
/// grid takes it for.
vec2 unmatchedForce(int cell, int axis, vec2 kicks, vec2 outside)
{
    float mass = faceMass[planeIndex(axis, cell)];
    vec3 gradient;
    if (findGradient(cell, axis, gradient)) {
        float span = wetSpan(cell, axis);
        // The stress is in the kicks, and the walls have their share of it already.
        vec2 inner = params.hasStress != 0 ? kicks - outside : -gradient.xy;
        vec2 matched = min(span, 1.0 + kLeastDepth) * outside + span * inner;
        return mass * kicks - matched * faceOpenness(cell, axis) / fullyOpen();
    }
    return mass * (findGradientAround(cell, axis, gradient) ? kicks : kicks - outside);
}

/// The thin body that is nearer to a face than any thick one, or -1. `away` is the axis itself if the next
/// face along it is closed.
int wallAtFace(int cell, int axis, inout float clearance, out vec3 away)
{
    int before = cellBefore(cell, axis);
    bool isLast = !seesAlong(cell, axis, 1) || !seesAlong(before, axis, -1);
    cell = seesAlong(before, axis, -1) ? cell : before;
    if (!isNearWall(cell) || (sights[cell].apart >= clearance && !isLast))
        return -1;
    clearance = sights[cell].apart;
    away = isLast ? mat3(1)[axis] : awayFromWall(cell);
    return isLast ? wallAlong(cell, axis) : nearestWall(cell);
}

/// The nearest of the four that a face's flow runs along.
int sideBeside(int axis, vec3 place)
{
    vec3 apart = min(place, params.size - place) + mix(vec3(0.25), vec3(0), areNearerSidesWalls(place));
    int first = (axis + 1) % 3;
    int second = (axis + 2) % 3;
    return sideAlong(apart[first] <= apart[second] ? first : second, place);
}

void addFace(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    int face = planeIndex(axis, cell);
    vec3 place = faceMiddle(at, axis);
    float clearance = hasSolids() ? cuts[cell].clearance : kMaxClearance;
    int solid = clearance < kMaxClearance ? nearestBody(cell) : -1;
    vec3 away;
    int wall = has(kThinWalls) ? wallAtFace(cell, axis, clearance, away) : -1;
    solid = wall >= 0 ? wall : solid;
    int side = sideAlong(axis, place);
    int rubbed = clearance < 1.0 ? kFirstSolid + solid : sideBeside(axis, place);
    if (faceVelocity[face] == kNoVelocity ||
        (bearer >= kFirstSolid ? kFirstSolid + solid != bearer
                               : bearer != kWaterItself && bearer != side && bearer != rubbed))
        return;

    vec2 local = params.hasForces != 0 ? localForces(at, axis) : vec2(0);
    vec2 kicks = vec2(2.0 * faceKick[face] / params.dt, faceAcceleration[face]);
    vec2 outside = (params.gravity[axis] + local.y) * kickedShares();
    vec2 friction = local.x * kickedShares();
    if (bearer == kWaterItself) {
        addLoad(place, mat3(1)[axis], faceMass[face] * (kicks - outside));
        return;
    }
    if (bearer == rubbed)
        addLoad(place, mat3(1)[axis], -faceMass[face] * friction);
    if (bearer < kFirstSolid && bearer != side)
        return;

    // The rest goes to the nearer of a solid and the side that the face looks at, as far as it is square to
    // them.
    float toSide = min(at[axis], GRID.cells[axis] - at[axis]);
    vec3 normal = vec3(0);
    if (wall >= 0 ? toSide > 0.0 && toSide + 0.5 > clearance
                  : solid >= 0 && toSide > max(distanceTo(solid, place), 0.0))
        normal = wall >= 0 ? away : normalAt(solid, place);
    vec3 borne = bearer >= kFirstSolid
                     ? normal[axis] * normal
                     : mat3(toSide < kMaxClearance ? 1.0 - normal[axis] * normal[axis] : 0.0)[axis];
    if (borne != vec3(0))
        addLoad(place, borne, -unmatchedForce(cell, axis, kicks, outside + friction));
}
