// Reads the cell that grid.comp shows under the pointer.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "scene.glsl"

#include "cells.glsl"

BUFFER(3, writeonly, CellReading, reading);

void main()
{
    if (THREAD != 0)
        return;
    Ray ray = rayThrough(inspection.pointer.xy);
    CellHit hit = traceSlice(ray);
    if (hit.depth == kFar || (!hasValue(hit.cell) && typeOf(hit.cell) == kAirCell)) {
        CellHit voxel = traceVoxels(ray, traceSolids(ray, shownSpan(ray)).depth);
        if (voxel.depth < kFar)
            hit = voxel;
    }
    reading[0] = hit.depth == kFar ? CellReading(ivec4(-1), 0.0, 0, 0, 0)
                                   : CellReading(ivec4(hit.cell, typeOf(hit.cell)), valueOf(hit.cell),
                                                 int(hasValue(hit.cell)), 0, 0);
}
