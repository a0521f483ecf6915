// What all of the glass's shaders share.
#include "layout.h"

layout(std140, binding = 0) uniform GlassBlock
{
    GlassParams glass;
};

/// The middle of a tile, as a place.
vec2 middleOf(ivec2 tile)
{
    return (vec2(tile) + 0.5) * kTileSide * glass.pixel;
}
