// A drain that lies in a wall is a hole in it. The grid has it as a sink in the cells on that wall, at the
// rate of a sharp-edged orifice. That holds at any size, and the jet outside needs no cells.
#ifndef HOLES_GLSL
#define HOLES_GLSL

#ifndef HOLES_ACCESS
#define HOLES_ACCESS readonly
#endif
BUFFER(38, HOLES_ACCESS, Hole, holes);

/// The scatter's blur thins the cells round a drain.
const float kDrainReach = 1.6;

/// Valid in any tank.
bool hasHole(int cell)
{
    return has(kDrains) && holes[cell].area > 0.0;
}

vec3 holeNormal(int cell)
{
    return normalize(unpackSnorm4x8(holes[cell].normal).xyz);
}

/// From the wall to the cell's centre.
float heightOverHole(int cell)
{
    return unpackHalf2x16(holes[cell].lengths).x;
}

float outflowOf(int cell, float closingPressure)
{
    return max(holes[cell].rate + holes[cell].slope * closingPressure, 0.0);
}
#endif
