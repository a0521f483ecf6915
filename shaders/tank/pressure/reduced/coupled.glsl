// What pockets and free bodies add to the reduced equations. The solve for volume has neither.
#include "../../pockets/push.glsl"

/// A kernel asks once, before its loop.
bool arePocketsCoupled()
{
    return fixedIterations == 0 && hasPockets();
}

/// On the red cells of the thread's own pair and of the near one, and on its own black cell.
vec3 pushesOnPairs(bool areCoupled)
{
    if (!areCoupled || isRegular)
        return vec3(0);
    uvec3 links = uvec3(pocketLinks[cellOf(pairs[kOwn], kRed)], pocketLinks[cellOf(pairs[kNear], kRed)],
                        pocketLinks[cellOf(pairs[kOwn], kBlack)]);
    links = mix(links, uvec3(0),
                bvec3(isEmpty(pairs[kOwn], kRed), isEmpty(pairs[kNear], kRed), isEmpty(pairs[kOwn], kBlack)));
    return vec3(pushThrough(links.x), pushThrough(links.y), pushThrough(links.z));
}

float drivenOutOfBlack(uint entry)
{
    return has(kFreeBodies) && fixedIterations == 0 && !isRegular ? drivenOutOf(liquidBlocks[entry]) : 0.0;
}
