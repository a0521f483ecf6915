// The forces that vary from place to place: those of a turning tank, wall friction, the beaches and the
// pointer.
#include "../walls/sights.glsl"
#include "beaches.glsl"

/// The kernel says where the particles' mean is read from.
float scatteredVelocity(int face);

/// The mean of another component round a face.
float velocityAcross(int cell, int axis, int other)
{
    vec2 sum = vec2(0);
    for (int i = 0; i < 4; ++i) {
        float velocity =
            scatteredVelocity(planeIndex(other, cellAlong(cellAlong(cell, axis, -(i / 2)), other, i % 2)));
        bool isOwn = sees(cell, ivec3(mat3(1)[other] * (i % 2) - mat3(1)[axis] * (i / 2)));
        sum += velocity == kNoVelocity || !isOwn ? vec2(0) : vec2(velocity, 1);
    }
    return sum.x / max(sum.y, 1.0);
}

/// The centrifugal, Euler and Coriolis accelerations.
float turningAcceleration(int cell, int axis, vec3 place)
{
    vec3 spin = params.forces.spin.xyz;
    vec3 arm = (place - tankPivot()) * params.cellSize;
    vec3 velocity = vec3(0);
    for (int other = 0; other < 3; ++other)
        if (other != axis && spin[3 - axis - other] != 0.0)
            velocity[other] = velocityAcross(cell, axis, other);
    return -(cross(params.forces.spinChange.xyz, arm) + cross(spin, cross(spin, arm) + 2.0 * velocity))[axis];
}

/// Water beside a wall loses the friction's share of its slip for each cell that it slides, whatever the
/// step.
float withFriction(ivec3 at, int axis, vec3 place, float velocity)
{
    int cell = cellIndex(at);
    vec3 atSide = vec3(equal(at, ivec3(0))) + vec3(equal(at, GRID.cells.xyz - 1)) - mat3(2)[axis];
    bvec3 besideWall = greaterThan(atSide * vec3(areNearerSidesWalls(place)), vec3(0));
    float wall = 0.0;
    float contact = float(any(besideWall));
    if (hasSolids() && cuts[cell].clearance < 1.0) {
        int body = nearestBody(cell);
        float normal = normalAt(body, place)[axis];
        wall = surfaceVelocity(body, place, vec3(0))[axis];
        contact = 1.0 - normal * normal;
    }
    if (isNearWall(cell) && sights[cell].apart < min(cuts[cell].clearance, 1.0)) {
        // As in a cell of one width, however much water is folded into it.
        wall = surfaceVelocity(nearestWall(cell), place, vec3(0))[axis];
        contact = min(
            (1.0 - awayFromWall(cell)[axis] * awayFromWall(cell)[axis]) / (sights[cell].apart + 0.5), 1.0);
    }
    float cells = contact * abs(velocity - wall) * params.dt / params.cellSize;
    float friction = params.forces.wallFriction;
    return mix(wall, velocity, friction < 1.0 ? pow(1.0 - friction, cells) : 1.0 - contact);
}

float withHand(int axis, vec3 place, float velocity)
{
    Forces forces = params.forces;
    vec3 away = place - forces.handPlace.xyz;
    away = (away - dot(away, forces.handAlong.xyz) * forces.handAlong.xyz) / forces.handPlace.w;
    float seconds = params.dt * (1.0 - smoothstep(0.5, 1.0, length(away)));
    return mix(forces.handVelocity[axis], velocity, exp(-forces.handAlong.w * seconds)) +
           forces.handVelocity.w * away[axis] * seconds;
}

/// The acceleration of a face that has particles: by friction, and by all the rest.
vec2 localForces(ivec3 at, int axis)
{
    vec3 place = faceMiddle(at, axis);
    float scattered = scatteredVelocity(planeIndex(axis, cellIndex(at)));
    float slowed = params.forces.wallFriction > 0.0 ? withFriction(at, axis, place, scattered) : scattered;
    float velocity = slowed * keptOnBeach(axis, place);
    if (params.forces.handPlace.w > 0.0)
        velocity = withHand(axis, place, velocity);
    if (params.forces.spin.w != 0.0)
        velocity += params.dt * turningAcceleration(cellIndex(at), axis, place);
    return vec2(slowed - scattered, velocity - slowed) / params.dt;
}
