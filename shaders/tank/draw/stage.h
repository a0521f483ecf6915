// What the kernels that draw the tank are told. C++ and GLSL both include this file.
//
// Their world is in cells, their pixels run from the top left, and their colours are linear.
#ifndef MENISCUS_TANK_STAGE_H
#define MENISCUS_TANK_STAGE_H

#include "../layout.h"

#ifdef __cplusplus
namespace meniscus::tank {
#endif

/// A group traces a square of pixels, of which the outermost only tell their neighbours of an edge.
const int kTraceSide = 16;
const int kTracedSide = kTraceSide - 2;

struct StageParams
{
    mat4 pixelFromCell;   ///< after the division by w; z is of no use
    vec4 rayStart[3];     ///< of pixel (0, 0), and its change for a pixel along x and along y
    vec4 rayDirection[3]; ///< the same, before it is brought to length 1
    vec4 low;             ///< of the part of the tank that is not cut away
    vec4 high;
    vec4 sun; ///< towards it; w is how dark a shadow is
    vec4 background;
    vec4 floorColor; ///< w is how much of the floor round the tank shows
    vec4 tileColor;  ///< of the tank's own floor; w is the side of a square
    vec4 lineColor;  ///< w is how much the panes show
    vec4 obstacleColor;
    vec4 nozzleColor;
    vec4 floorArea;  ///< the least and the greatest x and z that a shadow can fall on
    vec4 absorption; ///< for each cell of water
    vec4 haze;
    ivec4 size;       ///< of what is traced, then of the picture
    ivec4 texelCells; ///< how many cells a texel of the water's field stands for
    ivec4 fieldSize;  ///< in texels; w is the side of the shadows
    int solidCount;
    int obstacleCount; ///< the rest of the solids are nozzles
    int lineCount;
    int antialiases;
    float refraction;
    float reflection;
    float smoothing;
    float unused;
};

/// A line over the picture.
struct StageLine
{
    vec4 from; ///< x and y in the picture's pixels, then its depth and its w
    vec4 to;
    vec4 color; ///< not linear; w is the width in pixels
};

#ifdef __cplusplus
static_assert(sizeof(StageParams) == 432);
} // namespace meniscus::tank
#endif

#endif
