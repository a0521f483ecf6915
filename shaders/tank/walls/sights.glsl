// Reads what thin walls do to the cells.
//
// A cell belongs to the side of a wall that its centre is on, and the faces between the two sides are closed.
// The water between a wall and the cells beyond it is folded into the cells that it can see, as that beside
// the tank's own sides is. So a wall keeps its true place, though the grid has only one pressure in a cell.
#ifndef SIGHTS_GLSL
#define SIGHTS_GLSL
#include "../solids/bodies.glsl"
#include "../solids/cuts.glsl"

#ifndef SIGHTS_ACCESS
#define SIGHTS_ACCESS readonly
#endif
BUFFER(37, SIGHTS_ACCESS, Sight, sights);

/// Of the functions here, only this one and sees() are valid in any tank.
bool isNearWall(int cell)
{
    return has(kThinWalls) && sights[cell].apart < kSightReach;
}

uint bitOf(ivec3 offset)
{
    return 1u << flatten(clamp(offset, -1, 1) + 1, ivec3(3));
}

/// The bits of the six cells that share a face with the middle one.
const uint kFaceNeighbours = 1 << 4 | 1 << 10 | 1 << 12 | 1 << 14 | 1 << 16 | 1 << 22;

/// Whether no wall stands between a cell and one of those round it.
bool sees(int cell, ivec3 offset)
{
    return !has(kThinWalls) || (sights[cell].hidden & bitOf(offset)) == 0;
}

bool seesAlong(int cell, int axis, int steps)
{
    return sees(cell, ivec3(equal(ivec3(0, 1, 2), ivec3(axis))) * steps);
}

/// No eye is further than this from its centre.
const float kEyeReach = 2.0;

/// At the centre itself, a wall at round coordinates would leave its side in doubt.
const vec3 kEyeOffset = vec3(0.0053, 0.0079, 0.0037);

/// Where a cell looks from. In a thick solid it is over the surface, so that it can't look under a wall that
/// stands there.
vec3 eyeOf(ivec3 at)
{
    at = clampToGrid(at);
    vec3 centre = min(vec3(at) + 0.5, params.size - 2.0 * kSolidGap);
    return centre + kEyeOffset + kEyeReach * unpackSnorm4x8(sights[cellIndex(at)].eye).xyz;
}

vec3 awayFromWall(int cell)
{
    return normalize(unpackSnorm4x8(sights[cell].away).xyz);
}

int nearestWall(int cell)
{
    return int(sights[cell].away >> 24);
}

/// Whether the cell's centre lies in the thickness of a thin body. A mesh's distances may be a little off.
bool isWithinWall(ivec3 at)
{
    int cell = cellIndex(at);
    return isNearWall(cell) && sights[cell].apart < 1.0 &&
           distanceTo(nearestWall(cell), eyeOf(at)) <
               (bodies[nearestWall(cell)].halfSize.w == kMeshBody ? -0.1 : 0.0);
}

int wallAlong(int cell, int axis)
{
    return int(bitfieldExtract(sights[cell].bearers, 8 * axis, 8));
}

bool isWallSmooth(int cell)
{
    return sights[cell].bearers >> 24 != 0;
}

/// Each component is that of the wall that the cell meets along its axis.
vec3 wallVelocity(ivec3 at, int cell)
{
    vec3 velocity;
    for (int axis = 0; axis < 3; ++axis)
        velocity[axis] = surfaceVelocity(wallAlong(cell, axis), vec3(at) + 0.5, vec3(0))[axis];
    return velocity;
}

float foldOf(int cell, int index)
{
    int word = sights[cell].folds[index / 2];
    int low = bitfieldExtract(word, 0, 16);
    return (index % 2 == 0 ? low : (word - low) >> 16) / kFoldUnit;
}

vec3 foldsFrom(int cell, int index)
{
    return vec3(foldOf(cell, index), foldOf(cell, index + 1), foldOf(cell, index + 2));
}

/// What the walls add to Cut::layers, times the layers' weights.
mat2x4 layerFolds(int cell)
{
    mat2x4 folds;
    for (int layer = 0; layer < 8; ++layer)
        folds[layer / 4][layer % 4] = foldOf(cell, kLayerFolds + layer);
    return folds;
}

/// What the walls add to solidArea(): their own area, and that of the thick solid under the water that they
/// fold into the cell.
mat2x3 foldedAreas(int cell)
{
    vec3 solid = solidArea(cell);
    vec3 added = sharesOf(sights[cell].faces) - solid;
    for (int axis = 0; axis < 3; ++axis)
        added[axis] -= sharesOf(sights[cellAfter(cell, axis)].faces)[axis];
    // Only what lies along the wall can be told from the wall's own.
    vec3 along = solid - awayFromWall(cell) * dot(solid, awayFromWall(cell));
    vec3 ofSolid = solid * dot(along, added) / (dot(along, along) + 0.01 * dot(solid, solid) + 1e-4);
    return mat2x3(added - ofSolid, ofSolid);
}
#endif
