// Lets the last group of a dispatch finish its work, which saves another.

shared bool hasArrivedLast;

/// Every thread must call it, once. The group for which it is true sees the atomic sums of all.
bool arrivesLast()
{
    memoryBarrierBuffer();
    barrier();
    if (THREAD == 0) {
        hasArrivedLast = atomicAdd(state.finishedGroups, 1) + 1 == groupCount();
        if (hasArrivedLast)
            atomicExchange(state.finishedGroups, 0);
        memoryBarrierBuffer();
    }
    barrier();
    return hasArrivedLast;
}
