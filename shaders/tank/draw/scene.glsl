// Rays, and what they meet besides water: the solids and the floor's plane.
#include "../../texture.glsl"
#include "../walls/triangles.glsl"
#include "stage.h"

layout(std140, binding = 27) uniform StageBlock
{
    StageParams stage;
};

const float kFar = 1e9;
/// In place of a solid, for one of the scene's lines.
const int kCordHit = kMostStageSolids;

struct Ray
{
    vec3 start;
    vec3 direction; ///< of length 1
};

/// Where a ray meets something, as its length so far; kFar if it meets nothing.
struct Hit
{
    float depth;
    int solid;
    vec3 normal; ///< of a thin mesh, a prism or a line, and else zero
};

bool isStageLight()
{
    return stage.floorColor.g > 0.5;
}

Ray rayThrough(vec2 pixel)
{
    return Ray(stage.rayStart[0].xyz + pixel.x * stage.rayStart[1].xyz + pixel.y * stage.rayStart[2].xyz,
               normalize(stage.rayDirection[0].xyz + pixel.x * stage.rayDirection[1].xyz +
                         pixel.y * stage.rayDirection[2].xyz));
}

vec3 along(Ray ray, float depth)
{
    return ray.start + depth * ray.direction;
}

/// The depths at which a ray enters and leaves a box. It misses if they are in the wrong order.
vec2 spanOf(Ray ray, vec3 low, vec3 high)
{
    vec3 inverse = 1.0 / mix(ray.direction, vec3(1e-9), lessThan(abs(ray.direction), vec3(1e-9)));
    vec3 near = min((low - ray.start) * inverse, (high - ray.start) * inverse);
    vec3 far = max((low - ray.start) * inverse, (high - ray.start) * inverse);
    return vec2(max(max(near.x, near.y), max(near.z, 0.0)), min(far.x, min(far.y, far.z)));
}

/// Through the part of the tank that is shown.
vec2 shownSpan(Ray ray)
{
    return spanOf(ray, stage.low.xyz, stage.high.xyz);
}

/// Out of the face of a box that is nearest to a place.
vec3 boxNormal(vec3 place, vec3 low, vec3 high)
{
    vec3 offset = place - 0.5 * (low + high);
    vec3 beyond = abs(offset) - 0.5 * (high - low);
    return normalize(sign(offset) * step(max(beyond.yzx, beyond.zxy), beyond) + vec3(0, 1e-9, 0));
}

vec3 shownNormal(vec3 place)
{
    return boxNormal(place, stage.low.xyz, stage.high.xyz);
}

/// Where a ray from outside meets a prism's profile, in its own frame. Marching would not get to the end of a
/// gentle slope that it grazes.
Hit traceProfile(int solid, Ray own, vec2 span)
{
    Hit hit = Hit(kFar, -1, vec3(0));
    vec2 start = along(own, span.x).xy;
    vec2 from = profileCorner(solid, cornerCount(solid) - 1);
    [[dont_unroll]] for (int corner = 0; corner < cornerCount(solid); ++corner) {
        vec2 to = profileCorner(solid, corner);
        if (crossOf(own.direction.xy, from - start) > 0.0 && crossOf(own.direction.xy, to - start) <= 0.0) {
            float depth = span.x + crossOf(from - start, to - from) / crossOf(own.direction.xy, to - from);
            if (depth >= span.x && depth < min(span.y, hit.depth))
                hit = Hit(depth, solid, normalize(vec3(to.y - from.y, from.x - to.x, 0)));
        }
        from = to;
    }
    hit.normal = toTankDirection(bodies[solid].after, hit.normal);
    return hit;
}

/// A thin mesh is finer than its distances, which only tell where to look for its triangles.
Hit traceSolid(int solid, Ray ray, vec2 span)
{
    const float kTouch = 0.004;
    Pose pose = bodies[solid].after;
    vec4 halfSize = bodies[solid].halfSize;
    Ray own = Ray(toOwnFrame(pose, ray.start), toOwnFrame(pose, pose.center.xyz + ray.direction));
    vec3 reach = halfSize.xyz + (halfSize.w == kMeshBody ? 1.0 : 0.0);
    vec2 inBox = spanOf(own, -reach, reach);
    float end = min(inBox.y, span.y);
    float depth = max(inBox.x, span.x);
    bool hasTriangles = halfSize.w == kMeshBody && isThin(solid);
    float spacing = bodies[solid].firstSample.w;
    for (int i = 0; i < 64 && depth < end; ++i) {
        float apart = ownDistance(solid, along(own, depth));
        if (apart < kTouch && (!hasTriangles || depth == span.x))
            return Hit(depth, solid, vec3(0));
        if (has(kPrisms) && halfSize.w == kPrismBody)
            return traceProfile(solid, own, vec2(depth, end));
        float stride = max(apart, 0.002 * i);
        if (hasTriangles) {
            stride = min(max(apart - spacing, (3.0 + 0.1 * i) * spacing), end - depth);
            WallHit wall = kNoWallHit;
            if (stride > apart - spacing)
                findHit(solid, along(own, depth), along(own, depth + stride), 0.0, wall);
            if (wall.body >= 0)
                return Hit(depth + wall.share * stride, solid, toTankDirection(pose, wall.normal));
        }
        depth += stride;
    }
    return Hit(kFar, -1, vec3(0));
}

/// Whether a span of the ray comes within `margin` of a sphere, which grows by `spread` for each cell of
/// depth.
bool passesNear(Ray ray, vec2 span, vec4 sphere, float margin, float spread)
{
    float depth = clamp(dot(sphere.xyz - ray.start, ray.direction), span.x, span.y);
    vec3 apart = sphere.xyz - along(ray, depth);
    float reach = sphere.w + margin + spread * (depth + sphere.w);
    return dot(apart, apart) < reach * reach;
}

/// The first solid within a span of the ray.
Hit traceSolids(Ray ray, vec2 span)
{
    Hit hit = Hit(kFar, -1, vec3(0));
    for (int cluster = 0; cluster < stage.clusterCount; ++cluster) {
        ivec2 range = stage.clusters[cluster].range.xy;
        if (span.x >= span.y || !passesNear(ray, span, stage.clusters[cluster].bound, 0.01, 0.0))
            continue;
        for (int solid = range.x; solid < range.y; ++solid) {
            if (!passesNear(ray, span, stage.solids[solid].bound, 0.01, 0.0))
                continue;
            Hit other = traceSolid(solid, ray, span);
            if (other.depth < hit.depth) {
                hit = other;
                span.y = hit.depth;
            }
        }
    }
    return hit;
}

/// Whether a place on a solid lies where the tank's side or the clip plane cuts it.
bool isCutOpen(vec3 place)
{
    vec3 margins = min(place - stage.low.xyz, stage.high.xyz - place);
    return min(margins.x, min(margins.y, margins.z)) < 2e-3;
}

vec3 outerNormal(Hit hit, vec3 place)
{
    return hit.normal != vec3(0) ? hit.normal : normalAt(hit.solid, place);
}

vec3 solidNormal(Hit hit, vec3 place)
{
    return isCutOpen(place) ? shownNormal(place) : outerNormal(hit, place);
}
