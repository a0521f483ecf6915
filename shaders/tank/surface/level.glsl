// Finds the water's level in cells that solids cut. Their own density says little about it: few particles
// reach them, and the open space is often all in their upper half.
#include "../solids/cuts.glsl"

BUFFER(4, readonly, float, rawDensity);
BUFFER(5, readonly, float, fullDensity);
BUFFER(6, readonly, uint, openness);

const vec4 kLayerWeights = vec4(1, 3, 3, 1) / 8.0;

/// The density that the cell would have with no solid in it, if its water lay level.
float levelDensity(int cell)
{
    vec4 room = kLayerWeights * unpackUnorm4x8(cuts[cell].layers);
    float water = rawDensity[cell] * fullDensity[cell];
    float level = 0.0;
    for (int layer = 0; layer < 4 && water > 0.0; ++layer) {
        level += kLayerWeights[layer] * (water < room[layer] ? water / room[layer] : 1.0);
        water -= room[layer];
    }
    return max(level, rawDensity[cell]);
}

/// The cell's own water, with the solid counted as water up to a level.
float floodedDensity(int cell, float level)
{
    vec4 wet = clamp(level - vec4(0, 1, 4, 7) / 8.0, vec4(0), kLayerWeights);
    return rawDensity[cell] * fullDensity[cell] + dot(wet, 1.0 - unpackUnorm4x8(cuts[cell].layers));
}

/// The level comes from the neighbours beside it that are more open. A dry cell up a slope knows nothing of
/// it.
float settledDensity(int cell)
{
    float trust = fullDensity[cell] * fullDensity[cell];
    vec2 pooled = vec2(levelDensity(cell), 1) * (0.02 * trust + 1e-6);
    float least = 0.0;
    bool isOpen = false;
    for (int side = 0; side < 6; ++side) {
        int axis = side / 2;
        int towards = side % 2 * 2 - 1;
        int other = cell + towards * GRID.strides[axis];
        float open = unpackUnorm4x8(openness[max(cell, other)])[axis];
        if (open == 0.0)
            continue;
        isOpen = true;
        float level = levelDensity(other);
        float full = fullDensity[other];
        if (axis != params.up.w)
            pooled += vec2(level, 1) * max(full * full - trust, 0.0);
        else if (towards == params.up[axis] && level > kLiquidDensity)
            least = max(least, min(level, 1.0)); // it lies under water
        else if (towards != params.up[axis] && trust < 0.25 && level > 0.8)
            least = max(least, 0.75); // it is a sliver under a roof, with water up to it
    }
    return isOpen ? max(floodedDensity(cell, pooled.x / pooled.y), least) : 0.0;
}

/// The density that the cell would have if the solids round it were water up to its level.
float densityWithoutSolids(int cell)
{
    if (!hasSolids() || cuts[cell].clearance >= 1.0)
        return rawDensity[cell];
    return cuts[cell].clearance > -1.0 ? settledDensity(cell) : 0.0;
}
