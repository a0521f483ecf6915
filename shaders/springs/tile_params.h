// What the shaders that draw the spring grid are told. C++ and GLSL both include this file.
#ifndef MENISCUS_SPRINGS_TILE_PARAMS_H
#define MENISCUS_SPRINGS_TILE_PARAMS_H

#ifdef __cplusplus
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
namespace meniscus::springs {
using glm::ivec2, glm::vec2, glm::vec4;
#endif

const int kRampSteps = 24;

/// Lengths are in pixels, from the target's top left.
struct TileParams
{
    vec4 ramp[kRampSteps];
    vec2 clipFromPixel;
    vec2 firstHome;
    vec2 halfSize;
    ivec2 tiles;
    ivec2 cells;  ///< that the texture is cut into
    vec2 artSize; ///< in texels
    float pitch;
    float side; ///< the grid's longer one, which is the unit of offsets
    float cornerRadius;
    float tilt; ///< rad
    float shrink;
    float offsetRange;
    float speedRange;
    float cellSide;  ///< what a cell of the texture covers
    int letterCount; ///< 0 if each tile has the cell at its own place
    int padding;
    ivec2 unused;
};

#ifdef __cplusplus
static_assert(sizeof(TileParams) == 16 * (kRampSteps + 6));
} // namespace meniscus::springs
#endif

#endif
