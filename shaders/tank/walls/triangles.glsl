// Finds a thin body's triangles along a path or near a place, in its own frame.
#ifndef TRIANGLES_GLSL
#define TRIANGLES_GLSL
#include "../solids/bodies.glsl"

/// For each bin, where its list starts in this same array. The lists follow.
BUFFER(39, readonly, uint, wallBins);
BUFFER(36, readonly, WallTriangle, wallTriangles);

/// Walks the triangles of a box of bins, a row along x at a time. It may meet one several times.
struct Search
{
    ivec4 bins;
    ivec3 first;
    ivec3 size;
    int rowsLeft;
    uint next;
    uint end;
};

Search searchOf(int body, vec3 low, vec3 high)
{
    ivec4 bins = bodies[body].bins;
    vec4 origin = bodies[body].firstBin;
    mat2x3 box = mat2x3(low - origin.xyz, high - origin.xyz) / origin.w;
    bool isOutside = any(lessThan(box[1], vec3(0))) || any(greaterThan(box[0], vec3(bins.xyz)));
    vec3 slack = min(0.5 * (box[1] - box[0]), kBinOverlap);
    ivec3 first = ivec3(clamp(box[0] + slack, vec3(0), vec3(bins.xyz - 1)));
    ivec3 size = max(ivec3(clamp(box[1] - slack, vec3(0), vec3(bins.xyz - 1))) - first, 0) + 1;
    return Search(bins, first, size, isOutside ? 0 : size.y * size.z, 0, 0);
}

bool findNext(inout Search search, out mat3 corners, out vec3 normal)
{
    while (search.next == search.end) {
        if (search.rowsLeft-- <= 0)
            return false;
        ivec3 row = ivec3(0, search.rowsLeft % search.size.y, search.rowsLeft / search.size.y);
        int bin = search.bins.w + flatten(search.first + row, search.bins.xyz);
        search.next = wallBins[bin];
        search.end = wallBins[bin + search.size.x];
    }
    vec4 stored[3] = wallTriangles[wallBins[search.next++]].corners;
    corners = mat3(stored[0].xyz, stored[1].xyz, stored[2].xyz);
    normal = vec3(stored[0].w, stored[1].w, stored[2].w);
    return true;
}

/// Every kernel must find the same sign.
float heightOver(mat3 corners, vec3 normal, vec3 point)
{
    precise vec3 parts = normal * (point - corners[0]);
    precise float height = parts.x + parts.y + parts.z;
    return height;
}

/// Whether a triangle covers a point that is within `reach` of its plane. Each reaches a little past its
/// edges, so that rounding lets nothing slip between two.
bool isOnTriangle(mat3 corners, vec3 normal, vec3 point, float reach)
{
    float margin = 2e-3 + 3e-7 * length(corners[0]);
    bool isCovered = point == clamp(point, min(corners[0], min(corners[1], corners[2])) - (margin + reach),
                                    max(corners[0], max(corners[1], corners[2])) + (margin + reach));
    for (int side = 0; side < 3; ++side) {
        vec3 edge = corners[(side + 1) % 3] - corners[side];
        isCovered = isCovered && dot(cross(edge, point - corners[side]), normal) > -margin * length(edge);
    }
    return isCovered;
}

struct WallHit
{
    int body;    ///< or -1
    float share; ///< of the path
    vec3 normal; ///< towards the path's start, in the body's frame
    float depth; ///< of the path's end, behind the wall
};

const WallHit kNoWallHit = WallHit(-1, 2.0, vec3(0), 0.0);

/// Takes the first wall that a path crosses, or ends within `gap` of, if that comes before the hit so far.
void findHit(int body, vec3 from, vec3 to, float gap, inout WallHit hit)
{
    Search search = searchOf(body, min(from, to) - gap, max(from, to) + gap);
    mat3 corners;
    vec3 normal;
    while (findNext(search, corners, normal)) {
        float start = heightOver(corners, normal, from);
        float end = heightOver(corners, normal, to);
        bool crosses = start < 0.0 != end < 0.0;
        float share = crosses ? start / (start - end) : 1.0;
        if ((crosses || abs(end) < gap) && share < hit.share &&
            isOnTriangle(corners, normal, mix(from, to, share), gap)) {
            float side = start < 0.0 ? -1.0 : 1.0;
            hit = WallHit(body, share, side * normal, -side * end);
        }
    }
}

/// When in the substep each end of a path is meant.
const bvec2 kAtStart = bvec2(false);
const bvec2 kAtEnd = bvec2(true);
const bvec2 kOverSubstep = bvec2(false, true);

vec3 toOwnFrame(int body, bool isAtEnd, vec3 place)
{
    return toOwnFrame(isAtEnd ? bodies[body].after : bodies[body].before, place);
}

/// Among all thin bodies, for a path in the tank. It is straight in each body's own frame.
WallHit firstHit(vec3 from, vec3 to, bvec2 when, float gap)
{
    WallHit hit = kNoWallHit;
    for (int body = 0; body < params.solidCount; ++body)
        if (isThin(body) && mayBeWithin(body, from, distance(from, to) + params.solidTravel))
            findHit(body, toOwnFrame(body, when.x, from), toOwnFrame(body, when.y, to), gap, hit);
    return hit;
}

bool isBlocked(vec3 from, vec3 to, bvec2 when)
{
    return firstHit(from, to, when, 0.0).body >= 0;
}

/// The way from the nearest point of a body as xyz, and its length as w, up to `reach`.
vec4 wayFromWall(int body, vec3 place, float reach)
{
    vec4 nearest = vec4(0, 1, 0, reach);
    Search search = searchOf(body, place - reach, place + reach);
    mat3 corners;
    vec3 normal;
    while (findNext(search, corners, normal)) {
        float height = dot(normal, place - corners[0]);
        if (abs(height) >= nearest.w)
            continue;
        bool isOver = true;
        for (int side = 0; side < 3; ++side) {
            vec3 edge = corners[(side + 1) % 3] - corners[side];
            vec3 from = place - corners[side];
            isOver = isOver && dot(cross(edge, from), normal) >= 0.0;
            from -= edge * clamp(dot(from, edge) / dot(edge, edge), 0.0, 1.0);
            if (length(from) < nearest.w)
                nearest = vec4(length(from) > 1e-4 ? normalize(from) : normal, length(from));
        }
        if (isOver)
            nearest = vec4(height < 0.0 ? -normal : normal, abs(height));
    }
    return nearest;
}
#endif
