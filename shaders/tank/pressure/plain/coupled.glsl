// What pockets add to the right-hand sides of a thread's two cells.
#include "../../pockets/push.glsl"

vec2 pushesOn(Cells cells)
{
    return hasPockets() ? vec2(cells.areLiquid.x ? pushOn(2 * cells.at) : 0.0,
                               cells.areLiquid.y ? pushOn(2 * cells.at + 1) : 0.0)
                        : vec2(0);
}
