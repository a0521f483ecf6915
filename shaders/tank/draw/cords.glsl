// The scene's lines as thin rods, so that water bends them as it does the bodies that they hold.

/// For each line, the low and the high corner of the box round it, and then its points. The first w counts
/// those.
BUFFER(3, readonly, vec4, cords);

/// A line that lies on the floor would be half sunk in it.
vec3 onFloor(vec3 point, float radius)
{
    return point.y > -radius ? vec3(point.x, max(point.y, radius), point.z) : point;
}

/// Brings a hit nearer if a line comes first. `radius` is in cells.
void traceCords(Ray ray, vec2 span, float radius, inout Hit hit)
{
    for (int first = 0, count = 0; first < stage.cordLength; first += 2 + count) {
        count = int(cords[first].w);
        vec2 inBox = spanOf(ray, cords[first].xyz - radius, cords[first + 1].xyz + 2.0 * radius);
        if (max(inBox.x, span.x) > min(inBox.y, min(span.y, hit.depth)))
            continue;
        for (int i = first + 2; i < first + 1 + count; ++i) {
            vec3 from = onFloor(cords[i].xyz, radius) - ray.start;
            vec3 run = onFloor(cords[i + 1].xyz, radius) - ray.start - from;
            vec3 across = run - ray.direction * dot(run, ray.direction);
            vec3 nearest = from + run * clamp(-dot(from, across) / max(dot(across, across), 1e-12), 0.0, 1.0);
            float depth = dot(nearest, ray.direction);
            vec3 aside = ray.direction * depth - nearest;
            float within = radius * radius - dot(aside, aside);
            float inside = sqrt(max(within, 0.0));
            if (within > 0.0 && depth > span.x && depth - inside < min(span.y, hit.depth))
                hit = Hit(max(depth - inside, span.x), kCordHit, (aside - ray.direction * inside) / radius);
        }
    }
}
