// The eight faces round a particle, in an order that is its thread's own.
//
// Each of the eight has its own pattern of odd and even coordinates, and a patch keeps each pattern in its
// own banks of shared memory. Threads that are neighbours start with different patterns, so they never ask
// for one bank at once. In a common order they took two to four turns for each face.

/// The kernel says whether to take that order. The plain path always does, so that comparing the paths shows
/// on any device that it changes no bit.
bool takesOwnOrder();

struct Stencil
{
    ivec3 ends[2];
    vec3 shares[2];
    vec3 place; ///< in the cells' own count
};

/// `axis` may be kCentres.
Stencil stencilOf(vec3 place, int axis)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    ivec3 turned = takesOwnOrder() ? (first ^ cornerOf(int(THREAD & 7))) & 1 : ivec3(0);
    precise vec3 rest = 1.0 - fraction;
    return Stencil(ivec3[](first + turned, first + 1 - turned),
                   vec3[](mix(rest, fraction, bvec3(turned)), mix(fraction, rest, bvec3(turned))),
                   vec3(first) + fraction);
}

ivec3 cellOf(Stencil stencil, int corner)
{
    return mix(stencil.ends[0], stencil.ends[1], bvec3(cornerOf(corner)));
}

float weightOf(Stencil stencil, int corner)
{
    vec3 along = mix(stencil.shares[0], stencil.shares[1], bvec3(cornerOf(corner)));
    precise float weight = along.x * along.y * along.z;
    return weight;
}

vec3 wayTo(Stencil stencil, int corner)
{
    precise vec3 way = vec3(cellOf(stencil, corner)) - stencil.place;
    return way;
}
