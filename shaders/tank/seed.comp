// Makes the starting particles. Their jitter is keyed on their ids, so it doesn't depend on their order.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

BUFFER(3, readonly, SeedCell, seedCells);
BUFFER(4, readonly, Triple, points);
BUFFER(5, readonly, vec4, itemVelocities);
BUFFER(6, writeonly, Position, positions);
BUFFER(7, writeonly, Triple, velocities);

vec3 jitterOf(uint id)
{
    uint key = mixBits(id ^ mixBits(params.seed));
    uvec3 bits = uvec3(mixBits(key + 1), mixBits(key + 2), mixBits(key + 3));
    return (vec3(bits >> 8) / 16777216.0 - 0.5) * params.jitter;
}

void main()
{
    uint entry = groupIndex() * kGroupSize + THREAD;
    if (entry >= seedCells.length())
        return;
    SeedCell seed = seedCells[entry];
    ivec3 cell = unflatten(seed.cell, GRID.cells.xyz);
    for (uint i = 0; i < (seed.itemAndCount & 255); ++i) {
        uint id = seed.firstId + i;
        vec3 point = vectorOf(points[seed.firstPoint + i]);
        vec3 place = clampToTank(vec3(cell) + (seed.firstPoint == 0 ? mirroredInCell(point, cell) : point) +
                                 ((seed.itemAndCount & kNoJitter) == 0 ? jitterOf(id) : vec3(0)));
        positions[id] = Position(place.x, place.y, place.z, id);
        velocities[id] = tripleOf(itemVelocities[(seed.itemAndCount & ~kNoJitter) >> 8].xyz);
    }
}
