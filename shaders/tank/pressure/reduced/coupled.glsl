// What pockets and free bodies add to the reduced equations. The solve for volume has neither.
#include "../../pockets/push.glsl"

/// A kernel asks once, before its loop.
bool arePocketsCoupled()
{
    return fixedIterations == 0 && hasPockets();
}

float pushOn(Pair pair, int colour, bool areCoupled)
{
    return areCoupled && !pair.isRegular && !isEmpty(pair, colour) ? pushOn(cellOf(pair, colour)) : 0.0;
}

float drivenOutOfBlack(uint entry)
{
    return has(kFreeBodies) && fixedIterations == 0 && !pairs[kOwn].isRegular
               ? drivenOutOf(liquidBlocks[entry])
               : 0.0;
}
