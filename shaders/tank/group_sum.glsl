// A sum over the threads of a group, by a fixed tree of additions.

const uint kRun = 16;
shared vec2 threadTerms[kGroupSize];
shared vec2 runTerms[kGroupSize / kRun];

/// Every thread must call it. Only thread 0 gets the sum.
vec2 sumOverGroup(vec2 term)
{
    threadTerms[THREAD] = term;
    barrier();
    precise vec2 sum = vec2(0);
    if (THREAD < kGroupSize / kRun) {
        for (uint i = 0; i < kRun; ++i)
            sum += threadTerms[i * (kGroupSize / kRun) + THREAD];
        runTerms[THREAD] = sum;
    }
    barrier();
    if (THREAD == 0)
        for (uint i = 1; i < kGroupSize / kRun; ++i)
            sum += runTerms[i];
    return sum;
}
