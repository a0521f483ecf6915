// Finds the water's level in cells that solids cut. Their own density says little about it: few particles
// reach them, and the open space is often all in their upper half.
#include "../solids/layers.glsl"
#include "../walls/sights.glsl"

BUFFER(4, readonly, float, rawDensity);
BUFFER(5, readonly, float, fullDensity);
BUFFER(6, readonly, uint, openness);

#include "guide.glsl"

/// With less of its room filled than this, a cell has only a film on a solid, however high that lies.
const float kFilmDensity = 0.1;

mat2x4 openLayers(int cell)
{
    mat2x4 open = mat2x4(unpackUnorm4x8(cuts[cell].layers[0]), unpackUnorm4x8(cuts[cell].layers[1]));
    if (!isNearWall(cell))
        return open;
    mat2x4 folds = layerFolds(cell);
    return mat2x4(max(open[0] + folds[0] / kLayerWeights[0], 0.0),
                  max(open[1] + folds[1] / kLayerWeights[1], 0.0));
}

/// How full each layer is, if the water of a cell and of the four beside it lies level. Alone, a cell may
/// have no room at the height of the surface.
mat2x4 levelFill(int cell)
{
    mat2x4 open = openLayers(cell);
    float water = rawDensity[cell] * fullDensity[cell];
    for (int side = 0; side < 6; ++side) {
        int axis = side / 2;
        int other = neighbourOf(cell, side);
        float share =
            axis == params.up.w ? 0.0 : min(sharesOf(openness[cellWithFace(cell, side)])[axis], 1.0);
        if (share > 0.0) {
            open += share * openLayers(other);
            water += share * rawDensity[other] * fullDensity[other];
        }
    }
    // A little room is counted in a roof, or the least surplus would put the level at the top of it.
    const float kRoofRoom = 0.05;
    mat2x4 fill;
    float widest = 0.0;
    for (int i = 0; i < 8; ++i) {
        widest = max(widest, open[i / 4][i % 4]);
        float held = max(open[i / 4][i % 4], kRoofRoom * widest) * kLayerWeights[i / 4][i % 4];
        fill[i / 4][i % 4] = water >= held ? 1.0 : clamp(water / max(held, 1e-9), 0.0, 1.0);
        water -= held;
    }
    return fill;
}

/// The density that the cell would have if the solids round it were water up to its level. A floor counts as
/// water even if it is dry.
float floodedDensity(int cell)
{
    mat2x4 flooded = matrixCompMult(levelFill(cell), mat2x4(vec4(1), vec4(1)) - openLayers(cell));
    return rawDensity[cell] * fullDensity[cell] + dot(flooded[0], kLayerWeights[0]) +
           dot(flooded[1], kLayerWeights[1]);
}

/// The density that decides whether the cell is liquid, and the depth of its centre under the level of a
/// film.
vec2 levelInCut(int cell)
{
    float flooded = floodedDensity(cell);
    float level = rawDensity[cell] < kFilmDensity
                      ? min(flooded, kSurfaceDensity) * min(rawDensity[cell] * 1e3, 1.0)
                      : flooded;
    return vec2(level, flooded > kLiquidDensity ? depthOf(flooded) : 0.0);
}
