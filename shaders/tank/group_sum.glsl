// A sum over the threads of a group, by a fixed tree of additions.

const uint kRun = 16;
shared vec2 threadTerms[kGroupSize];
shared vec2 runTerms[kGroupSize / kRun];

/// Every thread must call it, and then has the sum of each run at hand.
void sumRuns(vec2 term)
{
    threadTerms[THREAD] = term;
    barrier();
    if (THREAD < kGroupSize / kRun) {
        precise vec2 sum = vec2(0);
        for (uint i = 0; i < kRun; ++i)
            sum += threadTerms[i * (kGroupSize / kRun) + THREAD];
        runTerms[THREAD] = sum;
    }
    barrier();
}

vec2 sumOfRuns()
{
    precise vec2 sum = vec2(0);
    for (uint i = 0; i < kGroupSize / kRun; ++i)
        sum += runTerms[i];
    return sum;
}

/// Every thread must call it. Only thread 0 gets the sum.
vec2 sumOverGroup(vec2 term)
{
    sumRuns(term);
    return THREAD == 0 ? sumOfRuns() : vec2(0);
}
