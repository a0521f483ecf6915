// One placing of a set of triangles. C++ and GLSL both include this file.
#ifndef MENISCUS_TANK_SOLID_H
#define MENISCUS_TANK_SOLID_H

#include "../layout.h"

#ifdef __cplusplus
namespace meniscus::tank {
#endif

struct SolidInstance
{
    mat4 cellFromOwn;
    vec4 color;
    vec4 curved; ///< 1 for each of its own axes that a round surface bends along
};

#ifdef __cplusplus
static_assert(sizeof(SolidInstance) == 96);
} // namespace meniscus::tank
#endif

#endif
