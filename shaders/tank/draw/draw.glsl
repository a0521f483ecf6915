// What the shaders that draw the tank share.
#include "../layout.h"

layout(std140, binding = 0) uniform DrawBlock
{
    DrawParams draw;
};

/// Towards the light, as the camera sees it.
const vec3 kLight = normalize(vec3(-0.35, 0.75, 0.55));

vec4 viewOf(vec3 place)
{
    return draw.viewFromCell * vec4(place, 1);
}
