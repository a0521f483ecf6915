// What the pockets add to the equations of the water, once they and the bodies have followed a vector.
#include "../bodies/patches.glsl"
#include "pockets.glsl"

float pressureOfPocket(uint pocket)
{
    int owner = ownerOf(pocket);
    float opened =
        owner < 0 ? 0.0 : dotOfSix(SIX_OF(pockets[pocket].areas), SIX_OF(responses[owner].acceleration));
    return pockets[pocket].closing - areaWeight() * opened / pockets[pocket].diagonal;
}

/// To the right-hand side of a liquid cell with this entry of `pocketLinks`.
float pushThrough(uint link)
{
    return weightOfLink(link) > 0.0 ? weightOfLink(link) * pressureOfPocket(pocketOfLink(link)) : 0.0;
}

float pushOn(int cell)
{
    return pushThrough(pocketLinks[cell]);
}
