// Reads the value that layers.comp shows under the pointer: on the grid, the surface or a solid.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "scene.glsl"

#include "cells.glsl"
#include "colored.glsl"

BUFFER(3, writeonly, Reading, reading);

void main()
{
    if (THREAD != 0)
        return;
    Ray ray = rayThrough(inspection.pointer.xy);
    Hit solid = traceSolids(ray, shownSpan(ray));
    CellHit cell = CellHit(kFar, ivec3(0), 0);
    if (quantityOn(kOnSlice) != kShowsNothing) {
        cell = traceSlice(ray);
        if (inspection.seesThroughSolids == 0 && solid.depth < cell.depth)
            cell.depth = kFar;
        CellHit voxel = traceVoxels(ray, isOpaque(cell) ? 0.0 : solid.depth);
        if (voxel.depth < kFar)
            cell = voxel;
    }

    int layer = cell.depth < kFar ? kOnSlice : -1;
    vec3 place = vec3(cell.cell) + 0.5;
    if (!isOpaque(cell)) {
        float surface = quantityOn(kOnSurface) == kShowsNothing
                            ? kFar
                            : marchToSurface(ray, surfaceSpan(ray, solid.depth), 1.0);
        if (surface < kFar || (solid.solid >= 0 && isColoredSolid(solid.solid, along(ray, solid.depth)))) {
            layer = surface < kFar ? kOnSurface : kOnSolids;
            place = along(ray, min(surface, solid.depth));
        }
    }
    bool hasOne = layer > kOnSlice || (layer == kOnSlice && hasValue(quantityOn(kOnSlice), cell.cell));
    reading[0] = Reading(vec4(place, 1), layer, typeOf(cell.cell),
                         hasOne ? anyValueAt(quantityOn(layer), place) : kNoValue, 0);
}
