// The gradient on any face but one that a side of the tank holds.
#include "gradient.glsl"

#include "film.glsl"

/// Where the surface meets a wall, a blow squirts a thin jet through it, which has had the whole drop of
/// pressure on the way. So the air's faces there take on no more than a wave would give them, or the jet
/// would get it twice.
vec2 withoutSquirt(ivec3 at, int axis, vec2 gradient)
{
    bvec3 isBesideSide = equal(min(at, GRID.cells.xyz - 1 - at), ivec3(0));
    isBesideSide[axis] = false;
    bool isAtWall = any(mix(bvec3(false), areNearerSidesWalls(vec3(at) + 0.5), isBesideSide)) ||
                    (hasSolids() && cuts[cellIndex(at)].clearance < 1.0) ||
                    (has(kThinWalls) && sights[cellIndex(at)].apart < 1.0);
    float most = 4.0 * (length(params.gravity.xyz) + params.tension);
    return isAtWall && params.solveKind <= kRepeatedSolve ? clamp(gradient, -most, most) : gradient;
}

/// For a face that has none of its own.
vec3 gradientInAir(ivec3 at, int axis)
{
    vec3 gradient;
    bool isNearLiquid = findGradientAround(cellIndex(at), axis, gradient);
    return vec3(isNearLiquid ? withoutSquirt(at, axis, gradient.xy) : filmGradient(at, axis) * kickedShares(),
                gradient.z);
}
