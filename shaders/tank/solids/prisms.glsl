// The profile of a prism, in its own frame. core/tank/profile.cpp has the same distance for the CPU.

int cornerCount(int body)
{
    return bodies[body].samples.x;
}

/// They run anticlockwise.
vec2 profileCorner(int body, int corner)
{
    int first = bodies[body].samples.w + 2 * corner;
    return vec2(meshDistances[first], meshDistances[first + 1]);
}

float crossOf(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/// Negative inside. An edge that lies on a side of the tank is no surface, and the inside goes on through it.
float profileDistance(int body, vec2 own)
{
    vec4 window = bodies[body].firstSample;
    vec2 seen = clamp(own, window.xy, window.zw);
    bool isInProfile = false;
    float least = 1e30;
    vec2 from = profileCorner(body, cornerCount(body) - 1);
    [[dont_unroll]] for (int corner = 0; corner < cornerCount(body); ++corner) {
        vec2 to = profileCorner(body, corner);
        vec2 edge = to - from;
        if ((from.x > seen.x) != (to.x > seen.x) && (crossOf(edge, seen - from) > 0.0) == (edge.x > 0.0))
            isInProfile = !isInProfile;
        // Taken along the edge and across it, the rounding of a long beach's x stays out of the distance.
        vec2 beyond =
            vec2(max(max(dot(from - own, edge), dot(own - to, edge)), 0.0), crossOf(edge, own - from));
        if (!any(lessThan(max(from, to), window.xy)) && !any(greaterThan(min(from, to), window.zw)))
            least = min(least, dot(beyond, beyond) / max(dot(edge, edge), 1e-30));
        from = to;
    }
    return isInProfile ? -sqrt(least) : sqrt(least);
}
