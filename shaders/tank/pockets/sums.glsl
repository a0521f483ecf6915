// Sums over the cells of each pocket. They are whole numbers, so the order of the cells has no say in them.
#include "../last_group.glsl"
#include "../measure/wide_add.glsl"
#include "pockets.glsl"

/// Most of a group's cells are of one pocket, which it sums by itself first.
shared uint pocketOfGroup;
shared uvec2 sumsOfGroup[kPocketSums];

/// The terms have no unit, so pressures are counted in this.
float pressureUnit()
{
    return params.airPressure + params.cellSize / (params.dt * params.dt);
}

/// Every thread must call it first.
void startPocketSums()
{
    if (THREAD < kPocketSums)
        sumsOfGroup[THREAD] = uvec2(0);
    if (THREAD == 0)
        pocketOfGroup = ~0u;
    barrier();
}

void addToPocket(uint pocket, int sum, float term)
{
    if (term == 0.0)
        return;
    uvec2 wide = wideOf(term * kWordSpan);
    uint holder = atomicCompSwap(pocketOfGroup, ~0u, pocket);
    if (holder == ~0u || holder == pocket)
        ATOMIC_ADD_WIDE(sumsOfGroup[sum], wide)
    else
        ATOMIC_ADD_WIDE(pockets[pocket].sums[sum], wide)
}

/// Every thread must call it last. It is true in the group that may take the sums.
bool finishPocketSums()
{
    barrier();
    if (THREAD < kPocketSums && sumsOfGroup[THREAD] != uvec2(0))
        ATOMIC_ADD_WIDE(pockets[pocketOfGroup].sums[THREAD], sumsOfGroup[THREAD])
    return arrivesLast();
}

/// Leaves zero there.
float takeSum(uint pocket, int sum)
{
    return numberOf(uvec2(atomicExchange(pockets[pocket].sums[sum].x, 0),
                          atomicExchange(pockets[pocket].sums[sum].y, 0))) /
           kWordSpan;
}
