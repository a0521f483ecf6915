// Moves each live particle's position to its place in tile order, and notes that place for the other streams.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, Position, movedPositions);
BUFFER(4, readonly, uint, tileStarts);
BUFFER(5, , uint, destinations);
BUFFER(6, writeonly, Position, positions);

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (solveIsPending() || i >= state.movedCount)
        return;
    if (i == 0)
        state.particleCount = tileStarts[params.tiles.w];
    Position position = movedPositions[i];
    if (position.id == kDeadId)
        return;
    uint destination = tileStarts[flatten(tileOf(position), params.tiles.xyz)] + destinations[i];
    destinations[i] = destination;
    positions[destination] = position;
}
