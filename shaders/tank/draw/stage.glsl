// Lights the stage, and makes a picture of whatever the view's shadePixel() sees on it. A view's kernel
// includes this and defines that function; bindings from 3 to 19 are its own.
#include "scene.glsl"

layout(binding = 28) uniform sampler2D shadows;
layout(binding = 29, rgba8) uniform writeonly image2D traced;
BUFFER(30, writeonly, float, depths);

/// The colour at a point of the picture, and the depth of what is nearest there.
vec3 shadePixel(vec2 pixel, out float depth);

vec3 skyColor(vec3 direction)
{
    vec3 sky = mix(vec3(0.95, 1.0, 1.05), vec3(0.45, 0.65, 1.05), smoothstep(0.0, 0.7, direction.y));
    // Broad banks of light, which the eye follows over a ripple.
    sky *= 0.45 + 3.5 * smoothstep(0.35, 0.75, sin(4.0 * direction.x + 1.0) * sin(7.0 * direction.y - 0.6));
    return mix(stage.floorColor.rgb, sky, smoothstep(-0.05, 0.1, direction.y));
}

/// A matte surface under the sun and the sky.
vec3 lit(vec3 color, vec3 normal, vec3 direction)
{
    float glint = pow(max(dot(normal, normalize(stage.sun.xyz - direction)), 0.0), 40.0);
    return color * (0.25 + 0.12 * normal.y + 0.6 * max(dot(normal, stage.sun.xyz), 0.0) +
                    0.15 * max(-dot(normal, direction), 0.0)) +
           0.08 * glint;
}

vec3 solidColor(int solid, vec3 place)
{
    const vec3 kPale = vec3(0.9, 0.85, 0.78);
    vec4 color = stage.solids[solid].color;
    if (color.w == 0.0)
        return color.rgb;
    vec3 own = toOwnFrame(bodies[solid].after, place);
    bool isOdd = (own.x < 0.0) != (bodies[solid].halfSize.w == kSphereBody ? own.y < 0.0 : own.z < 0.0);
    // A sphere has eighths, as it may turn about any axis. A cut through its middle takes one side's.
    if (bodies[solid].halfSize.w == kSphereBody && own.z > 0.01 * bodies[solid].halfSize.x)
        isOdd = !isOdd;
    return isOdd ? kPale : color.rgb;
}

vec3 shadeSolid(Hit hit, Ray ray)
{
    if (hit.solid ==
        kCordHit) // it is brighter than the light allows, as deep water would swallow so thin a thing
        return lit(2.5 * stage.cordColor.rgb, hit.normal, ray.direction);
    vec3 place = along(ray, hit.depth);
    return lit(solidColor(hit.solid, place), solidNormal(hit, place), ray.direction);
}

/// The floor, which is seen only from above, or else the background. `blur` is the width of a pixel there, in
/// cells.
vec3 shadeGround(Ray ray, float blur)
{
    if (ray.direction.y > -1e-4 || ray.start.y < -0.1)
        return stage.background.rgb;
    vec2 place = along(ray, -ray.start.y / ray.direction.y).xz;
    vec2 tank = params.size.xz;
    vec2 beyond = max(-place, place - tank);
    float outside = clamp(max(beyond.x, beyond.y) / blur + 0.5, 0.0, 1.0);
    float fade =
        1.0 - smoothstep(0.0, 0.55 * max(max(tank.x, tank.y), GRID.cells.y), length(max(beyond, 0.0)));

    vec2 toLine = abs(fract(place / stage.tileColor.w + 0.5) - 0.5) * stage.tileColor.w;
    vec2 width = blur * (0.8 + abs(ray.direction.xz / ray.direction.y) * 0.6);
    vec2 lines = clamp(1.0 - toLine / width, 0.0, 1.0) * min(stage.tileColor.w / (8.0 * width), 1.0);
    float line = max(lines.x, lines.y);
    vec2 square = floor(place / stage.tileColor.w);
    float tile = (1.0 - 0.16 * mod(square.x + square.y, 2.0)) * (1.0 - 0.5 * line);
    vec3 color =
        mix(stage.tileColor.rgb * tile, mix(stage.floorColor.rgb, stage.lineColor.rgb, 0.22 * line), outside);
    vec2 side = vec2(stage.fieldSize.w);
    color *= sampleAt(shadows,
                      side * (place - stage.floorArea.xy) / (stage.floorArea.zw - stage.floorArea.xy), side)
                 .rgb;
    return mix(stage.background.rgb, color, fade * fade * mix(1.0, stage.floorColor.w, outside));
}

/// How many cells a pixel spans at the middle of the tank.
float pixelWidth()
{
    float distance = length(0.5 * params.size - stage.rayStart[0].xyz);
    return length(stage.rayStart[1].xyz) + length(stage.rayDirection[1].xyz) * distance;
}

/// The sheen of the near pane, over what lies behind it.
vec3 behindGlass(vec3 color, Ray ray)
{
    vec2 span = spanOf(ray, vec3(0), params.size);
    vec3 normal = boxNormal(along(ray, span.x), vec3(0), params.size);
    float glancing = 1.0 - abs(dot(normal, ray.direction));
    float sheen = span.x < span.y ? (normal.y > 0.5 ? 0.012 : 0.02 + 0.06 * glancing * glancing) : 0.0;
    return mix(color, vec3(0.22, 0.36, 0.55), sheen * stage.lineColor.w);
}

shared uint groupColors[kTraceSide * kTraceSide];

bool isOnEdge(vec3 color)
{
    vec3 contrast = vec3(0);
    for (int side = 0; side < 4; ++side)
        contrast = max(
            contrast,
            abs(color -
                unpackUnorm4x8(groupColors[THREAD + (side % 2 * 2 - 1) * (side < 2 ? 1 : kTraceSide)]).rgb));
    return max(contrast.r, max(contrast.g, contrast.b)) > 0.09;
}

void main()
{
    // Without antialiasing a group needs no border.
    int border = stage.antialiases;
    int side = kTraceSide - 2 * border;
    uint groupsAcross = (stage.size.x + side - 1) / side;
    ivec2 local = ivec2(THREAD % kTraceSide, THREAD / kTraceSide) - border;
    ivec2 pixel = ivec2(groupIndex() % groupsAcross, groupIndex() / groupsAcross) * side + local;
    bool isOwn = all(lessThan(uvec2(local), uvec2(side))) && all(lessThan(pixel, stage.size.xy));

    // One loop takes the middle and then, on an edge, three more points, so that the view is compiled only
    // once.
    const vec2 kOffsets[4] = {vec2(0.5), vec2(0.17, 0.3), vec2(0.84, 0.32), vec2(0.49, 0.88)};
    vec3 sum = vec3(0);
    int samples = 1;
    for (int i = 0; i < 1 + 3 * border; ++i) {
        if (i < samples) {
            float depth;
            vec2 point = vec2(pixel) + kOffsets[i];
            vec3 color = shadePixel(point, depth);
            sum += pow(clamp(behindGlass(color, rayThrough(point)), 0.0, 1.0), vec3(1.0 / 2.2));
            if (i == 0 && isOwn)
                depths[pixel.x + pixel.y * stage.size.x] = depth;
        }
        if (i == 0 && border != 0) {
            groupColors[THREAD] = packUnorm4x8(vec4(sum, 0));
            barrier();
            samples = isOwn && isOnEdge(sum) ? 4 : 1;
        }
    }
    if (isOwn)
        imageStore(traced, pixel, vec4(sum / samples, 1));
}
