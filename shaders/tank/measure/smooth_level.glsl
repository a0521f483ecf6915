// Takes the particles' roughness out of a calm surface. Single columns stand up to a tenth of a cell too high
// or too low, in step with the waves, so no mean over time removes that. A parabola through eight columns
// along each axis does. It takes 4% from a wave of ten cells, as a straight line between two columns would.
// Include it after the pools, the level and the view. A group has a thread for each column.

const int kFitSide = 8;

shared float fitTerms[kFitSide * kFitSide];
shared bool isOpenSurface;

/// By least squares, for a place that lies `fraction` of a cell beyond the fourth column.
float weightInFit(int column, float fraction)
{
    mat3 products = mat3(0);
    vec3 own;
    for (int i = 0; i < kFitSide; ++i) {
        float x = (i + 1 - fraction) / (kFitSide / 2) - 1.0;
        vec3 powers = vec3(1, x, x * x);
        vec3 weighted = powers * (1.0 - x * x) * (1.0 - x * x);
        products += outerProduct(weighted, powers);
        own = i == column ? weighted : own;
    }
    return (inverse(products) * own).x;
}

/// False if the column has no surface within a few cells of `at`, or if a solid is near that.
bool findLevelNear(ivec3 at, out float level)
{
    const int kReach = 3;
    int highest = min(at.y + kReach, GRID.cells.y - 1);
    int lowest = max(at.y - kReach, 0);
    for (at.y = highest; at.y >= lowest; --at.y) {
        int cell = cellIndex(at);
        if (isNearWall(cell) || (hasSolids() && cuts[cell].clearance < 1.0))
            return false;
        if (mainPoolSizeAt(cell) != 0) {
            level = levelOver(at);
            return at.y < highest;
        }
    }
    return false;
}

/// Every thread must call it. What stands out by more than the roughness does, as a bore's front, is kept.
float smoothLevel(vec3 place, float rough)
{
    if (THREAD == 0)
        isOpenSurface = true;
    barrier();
    ivec2 column = ivec2(THREAD % kFitSide, THREAD / kFitSide);
    vec2 fraction = fract(place.xz - 0.5);
    // The tank's sides are mirrors.
    ivec2 both = 2 * GRID.cells.xz;
    ivec2 at = (ivec2(floor(place.xz - 0.5)) + column + 1 - kFitSide / 2 + kFitSide * both) % both;
    at = min(at, both - 1 - at);
    float level;
    if (findLevelNear(ivec3(at.x, rough, at.y), level))
        fitTerms[THREAD] =
            (level - rough) * weightInFit(column.x, fraction.x) * weightInFit(column.y, fraction.y);
    else
        isOpenSurface = false;
    barrier();
    float change = 0.0;
    for (int i = 0; i < kFitSide * kFitSide && isOpenSurface; ++i)
        change += fitTerms[i];
    const float kRoughness = 0.1;
    return rough + change * (1.0 - smoothstep(kRoughness, 2.0 * kRoughness, abs(change)));
}
