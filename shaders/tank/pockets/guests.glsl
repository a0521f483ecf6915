// What the guests of pockets change in the solve. It runs as one group, with a thread for each free body.
#include "push.glsl"

#define BODY int(THREAD)

shared int hosts[kGroupSize];
shared float guestTerms[kGroupSize];

/// The acceleration that a force gives the thread's body.
Six yieldTo(Six force)
{
    Six yield = Six(0);
    for (int i = 0; i < 36; ++i)
        yield[i / 18][i / 6 % 3] += responses[BODY].mobility[i] * force[i % 6 / 3][i % 3];
    return yield;
}

int hostOfThread()
{
    return BODY < floaters.length() ? responses[BODY].host : -1;
}

Six areasInHost()
{
    return SIX_OF(responses[BODY].hostAreas);
}

/// Every thread must call it. The term counts only for a guest.
void tellOwners(float term)
{
    hosts[BODY] = hostOfThread();
    guestTerms[BODY] = areaWeight() * term;
    barrier();
}

#define FOR_EACH_GUEST_OF_THREAD(guest)                                                                      \
    [[dont_unroll]] for (int guest = 0; guest < floaters.length(); ++guest)                                  \
        if (hosts[guest] >= 0 && ownerOf(hosts[guest]) == BODY)
