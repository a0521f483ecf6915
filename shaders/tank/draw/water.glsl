// Reads the field that field.comp makes.

#include "../walls/view.glsl"

layout(binding = 19) uniform sampler3D water;

/// The cell that stands for the side of a thin wall on which a ray is, and those that are hidden from it.
ivec3 vantage;
uint hiddenFromVantage = 0;

/// From now on, the field near this place is that of its own side of any thin wall.
void takeSideOf(vec3 place)
{
    hiddenFromVantage = 0;
    if (!has(kThinWalls) || stage.texelCells.xyz != ivec3(1))
        return;
    vantage = cellHolding(clampToTank(place));
    int cell = cellIndex(vantage);
    if (sights[cell].apart < distance(place, eyeOf(vantage))) {
        View view = openView(clampToTank(place));
        lookAround(view, kAtEnd);
        if (view.seen != 0)
            vantage = cornerAt(view, findLSB(view.seen));
    }
    hiddenFromVantage = sights[cellIndex(vantage)].hidden;
}

vec2 fieldAt(vec3 place)
{
    if (hiddenFromVantage == 0)
        return sampleAt(water, place / vec3(stage.texelCells.xyz), vec3(stage.fieldSize.xyz)).xy;
    View view = openView(place);
    vec3 sum = vec3(texelFetch(water, vantage, 0).xy, 1) * 1e-5;
    [[dont_unroll]] for (int corner = 0; corner < 8; ++corner)
        if ((hiddenFromVantage & bitOf(cornerAt(view, corner) - vantage)) == 0)
            sum += cornerWeight(view.fraction, corner) *
                   vec3(texelFetch(water, cornerAt(view, corner), 0).xy, 1);
    return sum.xy / sum.z;
}

/// How many cells of water lie along a span of a ray, roughly.
float thicknessAlong(Ray ray, vec2 span, int mostSteps)
{
    float steps = clamp(ceil((span.y - span.x) / 1.5), 0.0, mostSteps);
    float stride = (span.y - span.x) / max(steps, 1.0);
    float wet = 0.0;
    hiddenFromVantage = 0;
    for (float i = 0.5; i < steps; ++i) {
        vec2 field = fieldAt(along(ray, span.x + i * stride));
        wet += field.x * min(2.0 * field.y, 1.0);
    }
    return wet * stride;
}
