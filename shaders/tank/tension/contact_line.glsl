// The pull of the surface on a wall that it meets. Include it after the surface.

/// On a cell's `area` of wall, which points into that. It is along the surface, at the contact angle.
vec3 pullOfContactLine(int cell, vec3 area)
{
    if (area == vec3(0))
        return vec3(0);
    float own = fillOf(cell);
    vec3 slope = vec3(0);
    [[dont_unroll]] for (int side = 0; side < 6; ++side)
        if (faceOpenness(cellWithFace(cell, side), side / 2) != 0)
            slope += 0.5 * vec3(neighbourOffset(side)) * (fillOf(neighbourOf(cell, side)) - own);
    slope -= area * dot(area, slope) / dot(area, area);
    return params.tension * (params.wetting * length(area) * slope -
                             sqrt(max(1.0 - params.wetting * params.wetting, 0.0)) * length(slope) * area);
}
