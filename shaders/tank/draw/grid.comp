// The grid: a slice that is unlit, so that its colours are the colour bar's, and the liquid cells as cubes.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "stage.glsl"

#include "cells.glsl"

const vec3 kSolidColor = vec3(0.2, 0.19, 0.18);

/// The two components in a plane across an axis.
vec2 inPlane(vec3 vector, int axis)
{
    return axis == 0 ? vector.yz : axis == 1 ? vector.zx : vector.xy;
}

/// How much a line between cells covers a point. The lines fade as the cells get small.
float cellBorder(Ray ray, CellHit hit)
{
    vec2 apart = 0.5 - abs(fract(inPlane(along(ray, hit.depth), hit.axis)) - 0.5);
    float width = pixelWidth();
    return clamp(1.0 - min(apart.x, apart.y) / width, 0.0, 1.0) * (1.0 - smoothstep(0.08, 0.3, width));
}

float distanceToStroke(vec2 point, vec2 from, vec2 to)
{
    vec2 run = to - from;
    return distance(point, from + run * clamp(dot(point - from, run) / dot(run, run), 0.0, 1.0));
}

/// Each square of cells has the arrow of the cell in its middle.
float arrowCover(vec3 place, CellHit hit)
{
    int spacing = inspection.arrowSpacing;
    if (spacing == 0)
        return 0.0;
    ivec3 middle = hit.cell / spacing * spacing + spacing / 2;
    middle[hit.axis] = hit.cell[hit.axis];
    if (!isInside(GRID, middle) || !holdsWater(middle))
        return 0.0;
    vec2 velocity = inPlane(velocityOf(middle), hit.axis);
    float reach = 0.46 * spacing * min(length(velocity) / inspection.arrowSpeed, 1.0);
    float width = pixelWidth();
    if (reach < width)
        return 0.0;
    vec2 ahead = normalize(velocity);
    vec2 offset = inPlane(place - vec3(hit.cell / spacing * spacing) - 0.5 * spacing, hit.axis);
    vec2 point = vec2(dot(offset, ahead), abs(offset.x * ahead.y - offset.y * ahead.x));
    vec2 tip = vec2(reach, 0);
    float apart = min(distanceToStroke(point, -tip, tip),
                      distanceToStroke(point, tip, tip + min(reach, 0.22 * spacing) * vec2(-0.85, 0.5)));
    return clamp((max(0.02 * spacing, 0.6 * width) - apart) / width + 0.5, 0.0, 1.0);
}

vec3 shadeVoxel(Ray ray, CellHit hit)
{
    vec3 normal = -sign(ray.direction) * mat3(1)[hit.axis];
    vec3 color = lit(toLinear(colorOf(valueOf(hit.cell))), normal, ray.direction);
    // Behind a slice they are dimmer, so that it stands out.
    return color * (inspection.voxels == kAllVoxels ? 1.15 : 0.55) * (1.0 - 0.55 * cellBorder(ray, hit));
}

vec3 shadePixel(vec2 pixel, out float depth)
{
    Ray ray = rayThrough(pixel);
    float solidDepth;
    vec3 scenery = shadeStage(ray, solidDepth);
    CellHit slice = traceSlice(ray);
    bool onSlice = slice.depth < kFar;
    bool isOpaque = onSlice && (hasValue(slice.cell) || typeOf(slice.cell) == kSolidCell);
    CellHit voxel = traceVoxels(ray, isOpaque ? 0.0 : solidDepth);
    depth = min(isOpaque ? slice.depth : voxel.depth, solidDepth);
    vec3 color = voxel.depth < kFar ? shadeVoxel(ray, voxel) : scenery;
    if (!onSlice)
        return color;

    color = !isOpaque              ? mix(color, stage.lineColor.rgb, 0.06)
            : hasValue(slice.cell) ? toLinear(colorOf(valueOf(slice.cell)))
                                   : kSolidColor;
    vec3 ink = dot(color, vec3(0.21, 0.72, 0.07)) > 0.3 ? vec3(0.005) : vec3(1);
    color *= 1.0 - 0.25 * cellBorder(ray, slice);
    color = mix(color, ink, arrowCover(along(ray, slice.depth), slice));
    // A solid in front only veils the slice, which would otherwise never show the cells that it cuts.
    return solidDepth < slice.depth ? mix(color, scenery, 0.3) : color;
}
