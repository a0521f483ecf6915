// What the shaders that draw the spring grid share.
#include "tile_params.h"

layout(std140, binding = 0) uniform TileBlock
{
    TileParams params;
};

/// How much of a pixel a rounded box covers. `box` is its half size and its corners' radius.
float coverage(vec2 at, vec3 box)
{
    vec2 beyond = abs(at) - box.xy + box.z;
    float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
    return clamp(0.5 - distance, 0.0, 1.0);
}
