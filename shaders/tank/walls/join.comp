// Adds what the thin walls fold to what the other solids have left open.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SIGHTS_ACCESS
#define CUTS_ACCESS
#include "../common.glsl"
#include "../solids/cut_box.glsl"
#include "sights.glsl"

BUFFER(3, writeonly, uint, openness);
BUFFER(4, , float, fullDensity);

/// A crossed face with less than this is closed, so that a crack in a mesh lets no pressure through.
const float kLeastGap = 0.04;

void joinCell(ivec3 at)
{
    int cell = cellIndex(at);
    vec3 faces = foldsFrom(cell, kFaceFolds) * faceAreasOf(at);
    for (int axis = 0; axis < 3; ++axis) {
        // The padding stands for the last cell, which looks at the tank's side.
        bool isCrossed = at[axis] == GRID.cells[axis] ? !seesAlong(cellBefore(cell, axis), axis, 1)
                                                      : !seesAlong(cell, axis, -1);
        faces[axis] = isCrossed ? faces[axis] * step(kLeastGap, faces[axis])
                                : faces[axis] + sharesOf(cuts[cell].faces)[axis];
    }
    sights[cell].faces = packShares(faces);
    if (!isInside(GRID, at))
        return;
    openness[cell] = packShares(faces * vec3(greaterThan(at, ivec3(0))));
    mat2x4 layers = layerFolds(cell);
    float added = dot(layers[0] + layers[1], vec4(1));
    fullDensity[cell] = max(fullDensity[cell] + added, 0.0);
    cuts[cell].openVolume = max(cuts[cell].openVolume + added, 0.0);
}

void main()
{
    if (hasCutCell())
        joinCell(cellOfThread());
}
