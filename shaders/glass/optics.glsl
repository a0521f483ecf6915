// The optics of the glass: from the sums over the blobs at a pixel to its colour.

struct Sums
{
    float field;
    vec2 gradient;
    vec2 pull; ///< towards the centres, each times its weight
    float weight;
};

void addBlob(inout Sums sums, vec4 blob, vec2 place)
{
    vec2 to = blob.xy - place;
    float squared = dot(to, to);
    float thinning = 1.0 / (squared + glass.softening);
    float field = blob.z * thinning;
    sums.field += field;
    sums.gradient += 2.0 * field * thinning * to;
    // Unlike the field, the weight has no spike at a centre, so a small blob inside a large one leaves no
    // dent.
    float nearness = blob.z / (squared + blob.z);
    sums.pull += nearness * nearness * to;
    sums.weight += nearness * nearness;
}

vec3 backdropAt(vec2 uv)
{
    return sampleAt(backdrop, uv * vec2(glass.size), vec2(glass.size)).rgb;
}

/// The backdrop as the lens shows it. `outward` runs from 0 at a centre to 1 at the edge.
vec3 refracted(Sums sums, vec2 uv, float outward)
{
    vec2 lens = sums.pull / (sums.weight + glass.lensFloor);
    float size = length(lens);
    vec2 along = lens / max(size, 1e-9);
    float mask = min((1.0 - outward) / glass.bevel, 1.0);
    uv += along * glass.lensStrength * atan(glass.lensCurve * size) * mask * (2.0 - mask);
    vec2 fringe = along * glass.aberration * outward * outward;
    return vec3(backdropAt(uv + fringe).r, backdropAt(uv).g, backdropAt(uv - fringe).b);
}

/// The colour of the glass, and how much of the pixel it covers.
vec4 optics(Sums sums, vec2 uv)
{
    // For a lone blob these are exactly the distance from its centre over its radius, and that to its edge.
    float outward = sqrt(glass.threshold / max(sums.field, 1e-12));
    float slope = max(length(sums.gradient), 1e-9);
    float inside = 2.0 * sums.field * (1.0 / outward - 1.0) / slope;
    float coverage = clamp(inside / glass.pixel.y + 0.5, 0.0, 1.0);
    if (coverage == 0.0)
        return vec4(0);
    outward = min(outward, 1.0);

    // The surface leans down the gradient, and atan levels it where that vanishes, as in a neck. The slope is
    // first freed of its spike at each centre, which leaves 2 / radius for a lone blob.
    const float kQuarterTurn = 1.5707963;
    float steepness = slope * outward / sums.field * glass.meanRadius;
    float lean = outward * atan(12.0 * steepness) / kQuarterTurn;
    vec2 downhill = -sums.gradient / slope;
    vec3 normal = vec3(lean * downhill, sqrt(max(1.0 - lean * lean, 0.0)));
    float facing = dot(downhill, glass.light);

    vec3 color = refracted(sums, uv, outward);
    color = mix(color, glass.tint.rgb * (0.82 * color + 0.18), glass.tint.a);
    float steep = lean * lean * lean * lean;
    color *= 1.0 - glass.shade * steep * (0.75 + 0.45 * facing);

    // Schlick's approximation for glass, and the light that crosses a drop to gather on its far side.
    float grazing = 1.0 - normal.z;
    float fresnel = 0.04 + 0.96 * grazing * grazing * grazing * grazing * grazing;
    float gathered = 0.5 * steep * max(-facing, 0.0) * facing * facing;
    color = mix(color, mix(vec3(1), glass.tint.rgb, 0.5), min(glass.fresnel * (fresnel + gathered), 1.0));

    // A low light puts the Blinn-Phong highlight near the edge, where it follows the outline.
    vec3 halfway = vec3(0.7 * glass.light, 0.714);
    float highlight = glass.highlight * pow(clamp(dot(normal, halfway), 1e-6, 1.0), glass.shininess);
    float rim = glass.rim * (0.3 + 0.7 * facing * facing) *
                (1.0 - smoothstep(0.0, max(glass.rimWidth, glass.pixel.y) + glass.pixel.y, inside));
    return vec4(mix(color, vec3(1), min(highlight + rim, 1.0)), coverage);
}
