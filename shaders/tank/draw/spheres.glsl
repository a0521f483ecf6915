// A particle as a sphere in the picture.

/// How many cells a pixel spans at a place.
float pixelWidthAt(vec3 place)
{
    return length(stage.rayStart[1].xyz) +
           length(stage.rayDirection[1].xyz) * (stage.pixelFromCell * vec4(place, 1)).w;
}

/// A far particle grows, so that it can't slip between the pixels.
float radiusAt(vec3 center)
{
    return max(inspection.radius, 0.71 * pixelWidthAt(center));
}

float depthOfSphere(Ray ray, vec3 center, float radius)
{
    float nearest = dot(center - ray.start, ray.direction);
    vec3 miss = along(ray, nearest) - center;
    float halfChordSquared = radius * radius - dot(miss, miss);
    return halfChordSquared < 0.0 ? kFar : nearest - sqrt(halfChordSquared);
}

int pixelIndex(ivec2 pixel)
{
    ivec2 inside = clamp(pixel, ivec2(0), stage.size.xy - 1);
    return inside.x + inside.y * stage.size.x;
}
