// The sides that water passes: an inlet, an outlet and an open top.
#ifndef OPEN_SIDES_GLSL
#define OPEN_SIDES_GLSL
#include "walls/sights.glsl"

/// The area that the solids leave of a cell's face in one of the tank's sides.
float areaInSide(ivec3 at, int axis, int end)
{
    int face = cellAlong(cellIndex(at), axis, end);
    bool isCut = (has(kThinWalls) || hasSolids()) && hasOwnPage(face);
    return sharesOf(!isCut            ? packShares(faceAreasOf(at))
                    : has(kThinWalls) ? sights[face].faces
                                      : cuts[face].faces)[axis];
}

/// Whether a cell lies at the high side along an axis, and that is open.
bool isAtOpenSide(ivec3 at, int axis)
{
    return has(kOpenSides) && at[axis] == GRID.cells[axis] - 1 && kindOfSide(axis, 1) == kOpenSide;
}

bool isAtInlet(ivec3 at)
{
    return has(kOpenSides) && at.x == 0 && kindOfSide(0, 0) == kInletSide;
}

/// How far a cell's centre lies under the water outside its open side, which may be none.
float depthOutside(ivec3 at, int axis)
{
    return axis == 0 ? max(params.outletLevel - at.y - 0.5, 0.0) : 0.0;
}

/// On the face there, whose water leaves at `speed`. Water that comes in has spent some of its head on that.
float pressureOutside(ivec3 at, int axis, float speed)
{
    float spent = min(speed, 0.0) * min(speed, 0.0) / (2.0 * params.cellSize);
    return max(-params.gravity.y * depthOutside(at, axis) - spent, 0.0);
}

/// From the cell's centre to that face.
float wayToSide(ivec3 at, int axis)
{
    return max(spansOf(at)[axis] - 0.5, 0.25);
}
#endif
