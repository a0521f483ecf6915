// The pool of flecks: foam, spray and bubbles. C++ and GLSL both include this file.
#ifndef MENISCUS_TANK_FLECKS_H
#define MENISCUS_TANK_FLECKS_H

#include "../layout.h"

#ifdef __cplusplus
namespace meniscus::tank {
#endif

const uint kSprayFleck = 0;
const uint kFoamFleck = 1;
const uint kBubbleFleck = 2;

struct Fleck
{
    vec3 place;    ///< cells
    float life;    ///< what is left, in mean lifetimes; it is gone at 0
    vec3 velocity; ///< m/s
    uint traits;   ///< its kind in the lowest byte, and random bits for life in the rest
};

/// The pool is a ring, so a new fleck takes the place of the oldest.
struct FleckCounts
{
    uint made;
    uint used; ///< no entry from here on has been written
};

struct FoamParams
{
    float dt;        ///< s, of a whole step
    float ageing;    ///< the same in mean lifetimes
    float tankSpeed; ///< √(gravity × the tank's height), m/s
    float roughness; ///< the least difference in speed between cells that makes flecks, m/s
    float births;    ///< in a step, in a cell that makes all it can
    uint capacity;
    uint seed; ///< differs from step to step
    uint unused;
};

#ifdef __cplusplus
static_assert(sizeof(Fleck) == 32 && sizeof(FoamParams) == 32);
} // namespace meniscus::tank
#endif

#endif
