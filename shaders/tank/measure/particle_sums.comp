// Counts the live particles, and sums their positions and their squared speeds.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "wide_sum.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, readonly, Triple, presentVelocities);

void main()
{
    startSums();
    float topSpeed = max(uintBitsToFloat(tally.presentTopSpeed), 1e-30);
    uvec2 sums[kParticleSum + 1] = {uvec2(0), uvec2(0), uvec2(0), uvec2(0), uvec2(0)};
    FOR_EACH_PARTICLE(i)
    {
        Position position = positions[i];
        if (position.id == kDeadId)
            continue;
        precise vec3 place = placeOf(position) / params.size;
        precise vec3 velocity = vectorOf(presentVelocities[i]) / topSpeed;
        precise float energy = velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z;
        for (int axis = 0; axis < 3; ++axis)
            addWide(sums[kPositionSum + axis], wholeShare(place[axis]));
        addWide(sums[kEnergySum], wholeShare(energy));
        addWide(sums[kParticleSum], 1);
    }
    for (int sum = 0; sum <= kParticleSum; ++sum)
        addToGroup(sum, sums[sum]);
    finishSums();
}
