// What a page holds before water or a solid has come. Of the fields that are left out here, a freed page has
// zeros, or values that nothing reads.
#define CONTENTS_ACCESS
#define CUTS_ACCESS
#define PAST_CONTENTS_ACCESS
#define SIGHTS_ACCESS
#include "../surface/contents.glsl"
#include "../walls/sights.glsl"

BUFFER(4, writeonly, uint, openness);
BUFFER(5, writeonly, float, fullDensity);
BUFFER(6, writeonly, float, faceVelocity);
BUFFER(7, writeonly, float, pastPressure);
BUFFER(8, writeonly, float, openingPressure);
BUFFER(9, writeonly, float, pressure);
BUFFER(10, writeonly, float, tension);
BUFFER(12, writeonly, float, pressureTrend);

/// `areas` are those of its low faces, and `areInner` says which of them lie between two cells.
void makeBlank(int cell, bool isInTank, bool hasFaces, vec3 areas, bvec3 areInner)
{
    openness[cell] = isInTank ? packShares(areas * vec3(areInner)) : 0;
    fullDensity[cell] = float(isInTank);
    contents[cell] = isInTank ? contentsOf(kAir, 1.0) : kNothing;
    pastContents[cell] = isInTank ? kAir : kNothing;
    pastPressure[cell] = pressureTrend[cell] = openingPressure[cell] = pressure[cell] = 0.0;
    if (cell < tension.length())
        tension[cell] = 0.0;
    for (int axis = 0; axis < 3; ++axis)
        faceVelocity[planeIndex(axis, cell)] = hasFaces ? kNoVelocity : 0.0;

    uint faces = hasFaces ? packShares(areas) : 0;
    if (cuts.length() > 1)
        cuts[cell] = hasFaces ? Cut(faces, uint[](~0u, ~0u), 1.0, kMaxClearance, 0.0, 0, 0)
                              : Cut(0, uint[](0, 0), 0.0, 0.0, 0.0, 0, 0);
    if (has(kThinWalls))
        sights[cell] = Sight(0, 0, 0, 0, hasFaces ? packSnorm4x8(vec4(0, 1, 0, 0)) : 0, 0,
                             hasFaces ? kSightReach : 0.0, faces, 0, int[](0, 0, 0, 0, 0, 0, 0));
}
