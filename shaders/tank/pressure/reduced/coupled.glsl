// What pockets and free bodies add to the reduced equations. The solve for volume has neither.
#include "../../pockets/push.glsl"

float pushOn(Pair pair, int colour)
{
    return hasPockets() && fixedIterations == 0 && !isEmpty(pair.rows[colour]) ? pushOn(cellOf(pair, colour))
                                                                               : 0.0;
}

float drivenOutOfBlack(uint entry)
{
    return has(kFreeBodies) && fixedIterations == 0 ? drivenOutOf(liquidBlocks[entry]) : 0.0;
}
