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

/// A byte numbers the solids, and a cluster that has been split off holds more than four.
const int kMostStageSolids = 256;
const int kMostClusters = 64;

struct StageSolid
{
    vec4 bound; ///< a sphere round it; w is the radius
    vec4 color; ///< w is 1 if every other quarter of it is pale, so that it can be seen to turn
};

/// Solids that lie near each other.
struct SolidCluster
{
    vec4 bound;
    ivec4 range; ///< from x up to y
};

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
    vec4 cordColor;  ///< of the scene's lines; w is their radius in traced pixels
    vec4 floorArea;  ///< the least and the greatest x and z that a shadow can fall on
    vec4 absorption; ///< for each cell of water
    vec4 haze;
    ivec4 size;       ///< of what is traced, then of the picture
    ivec4 texelCells; ///< how many cells a texel of the water's field stands for
    ivec4 fieldSize;  ///< in texels; w is the side of the shadows
    int clusterCount;
    int cordLength; ///< of the buffer in cords.glsl
    int lineCount;
    int antialiases;
    float refraction;
    float reflection;
    float smoothing;
    float unused;
    SolidCluster clusters[kMostClusters];
    StageSolid solids[kMostStageSolids];
};

/// A line over the picture.
struct StageLine
{
    vec4 from; ///< x and y in the picture's pixels, then its depth and its w
    vec4 to;
    vec4 color; ///< not linear; w is the width in pixels
    vec4 cover; ///< x is its opacity in the open, and y behind water or a solid
};

#ifdef __cplusplus
static_assert(sizeof(StageParams) == 416 + 32 * (kMostClusters + kMostStageSolids));
} // namespace meniscus::tank
#endif

#endif
