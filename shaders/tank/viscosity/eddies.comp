// The eddies over a rough bed, which carry its drag up into the flow. A thread gives one column of water the
// viscosity under which a uniform flow has the logarithmic profile with its wake (Nezu and Rodi 1986).
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "../walls/sights.glsl"
#include "faces.glsl"
#include "wall_law.glsl"

BUFFER(3, readonly, float, faceVelocity);

/// Coles' parameter. The mean of the bare logarithm has 11.04·h/k where Colebrook has 14.8·h/k, and this is
/// the logarithm of their ratio.
const float kWake = 0.293;
const float kPi = 3.14159265;

ivec3 foot;

ivec3 placeOfRow(int row)
{
    return foot + row * params.up.xyz;
}

int cellOfRow(int row)
{
    return cellIndex(placeOfRow(row));
}

uint opennessUnder(int row)
{
    return faceOpenness(cellOfRow(params.up[params.up.w] > 0 ? row : row - 1), params.up.w);
}

/// Over the bed, in cells a substep.
float speedInRow(int row)
{
    int cell = cellOfRow(row);
    vec3 velocity;
    for (int axis = 0; axis < 3; ++axis) {
        vec2 faces =
            vec2(faceVelocity[planeIndex(axis, cell)], faceVelocity[planeIndex(axis, cellAfter(cell, axis))]);
        vec2 known = vec2(notEqual(faces, vec2(kNoVelocity)));
        velocity[axis] = dot(faces, known) / max(known.x + known.y, 1.0);
    }
    bool isOnWall = !sees(cell, -params.up.xyz);
    if (isOnWall || (hasSolids() && cuts[cell].clearance < 1.5))
        velocity -= surfaceVelocity(isOnWall ? nearestWall(cell) : nearestBody(cell),
                                    vec3(placeOfRow(row)) + 0.5, vec3(0));
    return length(velocity) * params.dt / params.cellSize;
}

void stir(int first, int end)
{
    float bed = first;
    for (int row = first; row < min(first + 3, end); ++row)
        bed += 1.0 - openVolumeOf(cellOfRow(row));
    float depth = end - 0.5 + depthAt(cellOfRow(end - 1)) - bed;
    int gauged = min(int(ceil(bed - 0.01)), end - 1);
    float speed = speedInRow(gauged);
    float friction = speed * frictionShare(speed, max(gauged + 0.5 - bed, 0.5));
    // A flow that is only a few viscous sublayers deep is laminar.
    friction *= smoothstep(20.0, 60.0, friction * depth / max(params.diffusion, 1e-20));
    for (int row = first; row < end; ++row) {
        float height = max(row + 0.5 - bed, 0.5);
        float share = min(height / max(depth, 1.0), 0.98);
        wetness[cellOfRow(row)].y =
            kKarman * friction * height * (1.0 - share) / (1.0 + kWake * kPi * share * sin(kPi * share));
    }
}

void main()
{
    int axis = params.up.w;
    int rows = GRID.cells[axis];
    ivec3 columns = GRID.cells.xyz;
    columns[axis] = 1;
    uint column = groupIndex() * kGroupSize + THREAD;
    if (column >= columns.x * columns.y * columns.z)
        return;
    foot = unflatten(column, columns);
    foot[axis] = params.up[axis] > 0 ? 0 : rows - 1;
    for (int row = 0; row < rows;) {
        int first = row++;
        if (!isLiquid(cellOfRow(first)))
            continue;
        while (row < rows && isLiquid(cellOfRow(row)) && opennessUnder(row) != 0)
            ++row;
        if (2 * opennessUnder(first) < fullyOpen())
            stir(first, row);
    }
}
