// A guest makes its host give way more easily, and that takes from the mass that the host adds to its owner.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "guests.glsl"

void main()
{
    if (!hasPockets())
        return;
    tellOwners(hostOfThread() >= 0 ? dotOfSix(areasInHost(), yieldTo(areasInHost())) : 0.0);
    FOR_EACH_GUEST_OF_THREAD(guest)
    {
        float before = pockets[hosts[guest]].diagonal;
        float after = pockets[hosts[guest]].diagonal = before + guestTerms[guest];
        Six areas = SIX_OF(pockets[hosts[guest]].areas);
        Six yield = yieldTo(areas);
        // Sherman and Morrison's formula.
        float lost = areaWeight() * guestTerms[guest] / (before * after);
        float scale = lost / (1.0 - lost * dotOfSix(areas, yield));
        for (int i = 0; i < 36; ++i)
            responses[BODY].mobility[i] += scale * yield[i / 18][i / 6 % 3] * yield[i % 6 / 3][i % 3];
    }
}
