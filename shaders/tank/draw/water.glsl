// Reads the field that field.comp makes.

layout(binding = 19) uniform sampler3D water;

vec2 fieldAt(vec3 place)
{
    return sampleAt(water, place / vec3(stage.texelCells.xyz), vec3(stage.fieldSize.xyz)).xy;
}

/// How many cells of water lie along a span of a ray, roughly.
float thicknessAlong(Ray ray, vec2 span, int mostSteps)
{
    float steps = clamp(ceil((span.y - span.x) / 1.5), 0.0, mostSteps);
    float stride = (span.y - span.x) / max(steps, 1.0);
    float wet = 0.0;
    for (float i = 0.5; i < steps; ++i) {
        vec2 field = fieldAt(along(ray, span.x + i * stride));
        wet += field.x * min(2.0 * field.y, 1.0);
    }
    return wet * stride;
}
