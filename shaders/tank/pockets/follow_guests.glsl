// The body of follow_guests.comp.
#include "guests.glsl"

void accelerateBy(Six force)
{
    Six yield = yieldTo(force);
    for (int i = 0; i < 6; ++i)
        responses[BODY].acceleration[i] += yield[i / 3][i % 3];
}

void main()
{
    if (!hasPockets())
        return;
    int host = hostOfThread();
    tellOwners(host >= 0 ? dotOfSix(areasInHost(), SIX_OF(responses[BODY].acceleration)) : 0.0);
    FOR_EACH_GUEST_OF_THREAD(guest)
    {
        float rise = -guestTerms[guest] / pockets[hosts[guest]].diagonal;
        pockets[hosts[guest]].closing += rise;
        accelerateBy(rise * SIX_OF(pockets[hosts[guest]].areas));
    }
    FOR_EACH_GUEST_OF_THREAD(guest)
    guestTerms[guest] = pressureOfPocket(hosts[guest]);
    barrier();
    if (host >= 0)
        accelerateBy(guestTerms[BODY] * areasInHost());
}
