// The layout of the glass's buffers. C++ and GLSL both include this file.
//
// Places and lengths are in heights of the picture, from its top left. A blob is a vec4 of its centre and its
// squared radius.
#ifndef MENISCUS_GLASS_LAYOUT_H
#define MENISCUS_GLASS_LAYOUT_H

#ifdef __cplusplus
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
namespace meniscus::glass {
using glm::ivec2, glm::vec2, glm::vec4;
#endif

/// In pixels.
const int kTileSide = 16;
const int kTilesPerGroup = 64;
/// The room in a tile's list of near blobs. A tile with more sums every blob.
const int kMaxNear = 96;
/// The count of a tile that has no glass in it.
const int kClearTile = -1;

/// The sums over a tile's far blobs, as Taylor series about its middle. A symmetric matrix is xx, xy, yy.
struct FarSums
{
    vec4 field;     ///< the gradient, then the value
    vec4 curvature; ///< the field's second derivatives
    vec4 pull;      ///< the pull, then the weight's gradient
    vec4 pullSlope; ///< the pull's derivatives, then the weight
};

struct GlassParams
{
    vec4 tint;  ///< with its amount
    vec4 mount; ///< the colour around the picture, then the radius of its corners in pixels
    ivec2 size; ///< pixels
    ivec2 tiles;
    vec2 light; ///< towards it
    vec2 pixel; ///< the size of one
    int blobCount;
    int exact;
    float threshold;
    float softening;
    float lensStrength;
    float lensCurve;
    float lensFloor;
    float bevel;
    float aberration;
    float highlight;
    float shininess;
    float fresnel;
    float shade;
    float rim;
    float rimWidth;
    float meanRadius;
};

#ifdef __cplusplus
static_assert(sizeof(FarSums) == 64 && sizeof(GlassParams) == 128);
} // namespace meniscus::glass
#endif

#endif
