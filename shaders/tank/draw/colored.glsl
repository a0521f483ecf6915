// Where a ray meets the surface and the solids, when a quantity colours them.
#include "march.glsl"

/// A coloured surface would hide the slice, so it is cut away in front of that.
vec2 surfaceSpan(Ray ray, float farthest)
{
    vec2 span = quantityOn(kOnSurface) == kShowsNothing
                    ? shownSpan(ray)
                    : spanOf(ray, inspection.keptLow.xyz, inspection.keptHigh.xyz);
    return vec2(span.x, min(span.y, farthest));
}

/// Whether a quantity colours a solid at this place of its surface. Only the wet parts have one.
bool isColoredSolid(int solid, vec3 place)
{
    return quantityOn(kOnSolids) != kShowsNothing && !isCutOpen(place) &&
           isWet(clampToTank(place + 0.5 * normalAt(solid, place)));
}
