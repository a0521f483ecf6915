// The buffers of the flecks.
#include "flecks.h"

BUFFER(3, , Fleck, flecks);
layout(std430, binding = 4) buffer FleckCountsBlock
{
    FleckCounts fleckCounts;
};

#define FOR_EACH_FLECK(i)                                                                                    \
    for (uint i = groupIndex() * kGroupSize + THREAD; i < fleckCounts.used; i += groupCount() * kGroupSize)
