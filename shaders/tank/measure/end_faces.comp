// A thread reads one face of the tank's ends, for the inlet and the outlet.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../open_sides.glsl"
#include "../surface.glsl"

BUFFER(3, readonly, float, faceVelocity);
BUFFER(4, writeonly, EndFace, endFaces);

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i >= endFaces.length())
        return;
    ivec3 place = unflatten(i, ivec3(GRID.cells.yz, 2));
    int end = place.z;
    ivec3 at = ivec3(end * (GRID.cells.x - 1), place.xy);
    int cell = cellIndex(at);
    float open = areaInSide(at, 0, end);
    float velocity = faceVelocity[planeIndex(0, cellAlong(cell, 0, end))];
    endFaces[i] = EndFace(open, min(open / faceAreasOf(at).x, 1.0), fillOf(cell),
                          velocity == kNoVelocity ? 0.0 : velocity * (1 - 2 * end));
}
