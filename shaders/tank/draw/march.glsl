// Finds the water's surface along a ray.
#include "water.glsl"

const float kLevel = 0.5;

/// Drops and sheets are about a cell across, where one sample would show the grid's facets. Four round them
/// off.
vec2 roundedField(vec3 place)
{
    vec2 field = fieldAt(place);
    float sparse = field.x < 0.15 ? 0.0 : 1.0 - smoothstep(0.4, 0.7, field.y);
    if (sparse == 0.0)
        return field;
    const vec2 k = vec2(0.24, -0.24);
    float mean = 0.25 * (fieldAt(place + k.xyy).x + fieldAt(place + k.yxy).x + fieldAt(place + k.yyx).x +
                         fieldAt(place + k.xxx).x);
    return vec2(mix(field.x, mean, sparse), field.y);
}

/// A picture that is traced at a lower resolution has no time for that.
vec2 surfaceField(vec3 place)
{
    return stage.antialiases != 0 ? roundedField(place) : fieldAt(place);
}

/// The first depth within a span at which the ray enters the water, or with `sense` -1 leaves it; else kFar.
float marchToSurface(Ray ray, vec2 span, float sense)
{
    float before = span.x;
    float last = -1.0;
    for (float depth = span.x; before < span.y;) {
        takeSideOf(along(ray, min(depth, span.y - kSolidGap)));
        vec2 field = surfaceField(along(ray, depth));
        float past = sense * (field.x - kLevel);
        if (past > 0.0 && depth == span.x)
            return depth; // exactly, as that tells water at the glass from a surface
        if (past > 0.0) {
            float guess = mix(before, depth, last / (last - past));
            float there = sense * (surfaceField(along(ray, guess)).x - kLevel);
            return there > 0.0 ? mix(before, guess, last / (last - there))
                               : mix(guess, depth, there / (there - past));
        }
        before = depth;
        last = past - 1e-6;
        bool isClear = sense > 0.0 ? field.y < 0.002 : field.x > 0.9;
        depth = min(depth + (isClear ? 1.4 : 0.45), span.y);
    }
    return kFar;
}

/// Out of the water. Differences over a whole cell are continuous, where the field's own slope is not.
vec3 surfaceNormal(vec3 place)
{
    vec3 slope;
    for (int axis = 0; axis < 3; ++axis) {
        vec3 nudge = mat3(0.6)[axis] * vec3(stage.texelCells.xyz);
        slope[axis] = fieldAt(place - nudge).x - fieldAt(place + nudge).x;
    }
    return normalize(slope + vec3(0, 1e-6, 0));
}

vec3 throughWater(vec3 behind, float cells, float light)
{
    return mix(light * stage.haze.rgb, behind,
               exp(-stage.absorption.rgb * cells) * exp(-stage.haze.w * cells));
}
