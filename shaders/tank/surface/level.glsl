// Finds the water's level in cells that solids cut. Their own density says little about it: few particles
// reach them, and the open space is often all in their upper half.
#include "../solids/cuts.glsl"
#include "../solids/layers.glsl"

BUFFER(4, readonly, float, rawDensity);
BUFFER(5, readonly, float, fullDensity);
BUFFER(6, readonly, uint, openness);

/// With less of its room filled than this, a cell has only a film on a solid, however high that lies.
const float kFilmDensity = 0.1;

mat2x4 openLayers(int cell)
{
    return mat2x4(unpackUnorm4x8(cuts[cell].layers[0]), unpackUnorm4x8(cuts[cell].layers[1]));
}

/// How full each layer is, if the water of a cell and of the four beside it lies level. Alone, a cell may have no
/// room at the height of the surface.
mat2x4 levelFill(int cell)
{
    mat2x4 open = openLayers(cell);
    float water = rawDensity[cell] * fullDensity[cell];
    for (int side = 0; side < 6; ++side) {
        int axis = side / 2;
        int other = cell + (side % 2 * 2 - 1) * GRID.strides[axis];
        float share = axis == params.up.w ? 0.0 : unpackUnorm4x8(openness[max(cell, other)])[axis];
        if (share > 0.0) {
            open += share * openLayers(other);
            water += share * rawDensity[other] * fullDensity[other];
        }
    }
    // Water that all but fills the room under a roof reaches up to it.
    float room = dot(open[0], kLayerWeights[0]) + dot(open[1], kLayerWeights[1]);
    float reachesRoof = smoothstep(0.85, 0.97, water / max(room, 1e-6));
    mat2x4 fill;
    float widest = 1e-6;
    for (int i = 0; i < 8; ++i) {
        float layer = open[i / 4][i % 4];
        float held = layer * kLayerWeights[i / 4][i % 4];
        widest = max(widest, layer);
        fill[i / 4][i % 4] = max(water >= held ? 1.0 : clamp(water / max(held, 1e-9), 0.0, 1.0), reachesRoof * (1.0 - layer / widest));
        water -= held;
    }
    return fill;
}

/// The density that the cell would have if the solids round it were water up to its level. A floor counts as
/// water even if it is dry.
float floodedDensity(int cell)
{
    mat2x4 flooded = matrixCompMult(levelFill(cell), mat2x4(vec4(1), vec4(1)) - openLayers(cell));
    return rawDensity[cell] * fullDensity[cell] + dot(flooded[0], kLayerWeights[0]) + dot(flooded[1], kLayerWeights[1]);
}
