// Measures how much of a face the bodies near a cell leave open.
#include "bodies.glsl"

/// Up to four bodies that reach this thread's cell, a byte each. Those that move no water stand first.
uint nearBodies;
int nearCount;

int nearBody(int i)
{
    return int(bitfieldExtract(nearBodies, 8 * i, 8));
}

void findNearBodies(vec3 centre, float reach, uint nearest)
{
    nearBodies = 0;
    nearCount = 0;
    int roomForOthers = 3;
    for (int body = 0; body < params.solidCount; ++body) {
        if (body != nearest && (roomForOthers == 0 || distanceTo(body, centre) >= reach))
            continue;
        roomForOthers -= int(body != nearest);
        nearBodies = bodies[body].velocity.w == 0.0 ? nearBodies << 8 | body : nearBodies | body << 8 * nearCount;
        ++nearCount;
    }
}

/// To the first `count` of them.
float nearDistance(vec3 place, int count)
{
    float least = kMaxClearance;
    for (int i = 0; i < count; ++i)
        least = min(least, distanceTo(nearBody(i), place));
    return least;
}

/// A face that lies in a solid's surface is closed, whatever the rounding.
const float kSkin = 1e-3;

/// Where the surface crosses a line from an open place to a closed one, as a share of it. The distance inside a
/// solid may be that to another of its sides, so the search trusts the open end alone.
float findCrossing(vec3 from, vec3 along, vec2 distances, int count)
{
    vec2 ends = vec2(0, 1);
    [[dont_unroll]] for (int i = 0; i < 5; ++i) {
        float middle = 0.5 * (ends.x + ends.y);
        float apart = nearDistance(from + middle * along, count) - kSkin;
        ends = apart > 0.0 ? vec2(middle, ends.y) : vec2(ends.x, middle);
        distances = apart > 0.0 ? vec2(apart, distances.y) : vec2(distances.x, apart);
    }
    float slope = distances.y < -2.0 * kSkin ? (distances.x - distances.y) / (ends.y - ends.x) : length(along);
    return min(ends.x + distances.x / slope, ends.y);
}

/// The open part of a cell's low face: as w its share, rounded as the matrix has it, and before that its first
/// moment about the face's middle. It is put together from eight triangles round that.
vec4 openPart(ivec3 cell, int axis, int count)
{
    if (count == 0)
        return vec4(0, 0, 0, 1);
    mat2x3 plane = mat2x3(mat3(1)[(axis + 1) % 3], mat3(1)[(axis + 2) % 3]);
    vec3 middle = faceMiddle(cell, axis);
    float atMiddle = nearDistance(middle, count) - kSkin;
    if (abs(atMiddle) > 0.8)
        return vec4(0, 0, 0, atMiddle > 0.0);

    // What is found is the part that differs from the middle, in which no triangle has a corner.
    bool isOpen = atMiddle > 0.0;
    vec3 other = vec3(0);
    vec3 last;
    vec2 lastSpoke;
    [[dont_unroll]] for (int i = 0; i <= 8; ++i) {
        vec2 corner = 0.5 * round(1.2 * vec2(cos(i * radians(45.0)), sin(i * radians(45.0))));
        vec3 here = vec3(corner, nearDistance(middle + plane * corner, count) - kSkin);
        bvec2 differ = bvec2(i > 0 && last.z > 0.0 != isOpen, here.z > 0.0 != isOpen);
        // The crossings on this corner's spoke, and on the rim since the last corner.
        vec2 crossings[2] = {vec2(0), vec2(0)};
        [[dont_unroll]] for (int line = 0; line < 2; ++line) {
            if (line == 0 ? !differ.y : i == 0 || differ.x == differ.y)
                continue;
            vec3 start = line == 0 ? vec3(0, 0, atMiddle) : last;
            vec3 from = start.z > 0.0 ? start : here;
            vec3 to = start.z > 0.0 ? here : start;
            crossings[line] = mix(from.xy, to.xy,
                                  findCrossing(middle + plane * from.xy, plane * (to.xy - from.xy), vec2(from.z, to.z), count));
        }
        if (i > 0 && any(differ)) {
            vec2 outline[4] = {differ.x ? lastSpoke : crossings[1], differ.x ? last.xy : crossings[1],
                               differ.y ? corner : crossings[1], differ.y ? crossings[0] : crossings[1]};
            for (int k = 0; k < 4; ++k) {
                vec2 a = outline[k];
                vec2 b = outline[(k + 1) % 4];
                other += 0.5 * determinant(mat2(a, b)) * vec3((a + b) / 3.0, 1);
            }
        }
        last = here;
        lastSpoke = crossings[0];
    }
    vec3 part = isOpen ? vec3(0, 0, 1) - other : other;
    return vec4(plane * part.xy, round(255.0 * part.z) / 255.0);
}
