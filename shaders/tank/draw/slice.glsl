// The grid: a slice that is unlit, so that its colours are the colour bar's, and the liquid cells as cubes.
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
    vec2 velocity = inPlane(velocityAt(vec3(middle) + 0.5), hit.axis);
    float reach = 0.46 * spacing * min(length(velocity) / inspection.topSpeed, 1.0);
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

vec3 shadeVoxel(vec3 color, Ray ray, CellHit hit)
{
    vec3 normal = -sign(ray.direction) * mat3(1)[hit.axis];
    // Behind a slice they are dimmer, so that it stands out.
    return lit(color, normal, ray.direction) * (inspection.voxels == kAllVoxels ? 1.15 : 0.55) *
           (1.0 - 0.55 * cellBorder(ray, hit));
}

void addSlice(Ray ray, inout Seen sight)
{
    Seen scenery = sight;
    CellHit slice = traceSlice(ray);
    if (inspection.seesThroughSolids == 0 && scenery.depth < slice.depth)
        return;
    bool hides = isOpaque(slice);
    CellHit cell = hides ? slice : traceVoxels(ray, scenery.depth);
    if (cell.depth < kFar) {
        int quantity = quantityOn(kOnSlice);
        vec3 color = toLinear(colorOf(kOnSlice, anyValueAt(quantity, vec3(cell.cell) + 0.5)));
        color = !hides ? shadeVoxel(color, ray, cell) : hasValue(quantity, cell.cell) ? color : kSolidColor;
        sight = Seen(color, min(cell.depth, scenery.depth), true);
    }
    if (slice.depth == kFar)
        return;

    vec3 color = hides ? sight.color : mix(sight.color, stage.lineColor.rgb, 0.06);
    color = mix(color * (1.0 - 0.25 * cellBorder(ray, slice)), inkOn(color),
                arrowCover(along(ray, slice.depth), slice));
    // A solid in front only veils the slice, which would otherwise never show the cells that it cuts.
    sight.color = scenery.depth < slice.depth ? mix(color, scenery.color, 0.3) : color;
}
