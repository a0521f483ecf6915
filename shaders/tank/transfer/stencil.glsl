// The eight faces round a particle, in an order that is its thread's own.
//
// Each of the eight has its own pattern of odd and even coordinates, and a patch keeps each pattern in its
// own banks of shared memory. Eight threads that are neighbours start with different patterns, so they never
// ask for one bank at once. In a common order they take about three turns for each face.

/// A cell, by the cube of 2×2×2 that it is in. Those start at -1, as the patches do.
struct Corner
{
    ivec3 cube;
    ivec3 within;
};

Corner cornerFor(ivec3 cell)
{
    return Corner((cell + 1) >> 1, (cell + 1) & 1);
}

ivec3 cellOf(Corner corner)
{
    return 2 * corner.cube + corner.within - 1;
}

/// Along each axis, the thread's first end and its second.
struct Stencil
{
    ivec3 cubes[2];
    vec3 shares[2];
    vec3 place; ///< as the cells are counted
};

ivec3 patternOfThread()
{
    return cornerOf(int(THREAD & 7));
}

/// `axis` may be kCentres.
Stencil stencilOf(vec3 place, int axis)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    ivec3 pattern = patternOfThread();
    bvec3 startsLow = bvec3((first ^ pattern) & 1);
    precise vec3 rest = 1.0 - fraction;
    return Stencil(ivec3[]((first + (2 - pattern)) >> 1, (first + (1 + pattern)) >> 1),
                   vec3[](mix(fraction, rest, startsLow), mix(rest, fraction, startsLow)),
                   vec3(first) + fraction);
}

Corner cornerOf(Stencil stencil, int corner)
{
    return Corner(mix(stencil.cubes[0], stencil.cubes[1], bvec3(cornerOf(corner))),
                  patternOfThread() ^ cornerOf(corner));
}

/// Their product is the corner's weight.
vec2 factorsOf(Stencil stencil, int corner)
{
    vec3 along = mix(stencil.shares[0], stencil.shares[1], bvec3(cornerOf(corner)));
    precise vec2 factors = vec2(along.x * along.y, along.z);
    return factors;
}

float weightOf(Stencil stencil, int corner)
{
    vec2 factors = factorsOf(stencil, corner);
    precise float weight = factors.x * factors.y;
    return weight;
}
