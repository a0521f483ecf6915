// How the beaches brake the water.

/// In 1/s. Those at the sides brake only the flow across the tank, so waves that run along it keep their
/// height.
float beachRate(int axis, vec3 place)
{
    vec4 beaches = params.forces.beaches;
    vec2 apart = vec2(params.size.x - place.x, min(place.z, params.size.z - place.z));
    vec2 into = max(beaches.xz - apart, 0.0) / max(beaches.xz, 1e-9);
    return dot(beaches.yw * into * into, vec2(1, axis == 2));
}

/// The share of its velocity that the beaches leave a face in a substep.
float keptOnBeach(int axis, vec3 place)
{
    return params.forces.beaches.xz != vec2(0) ? exp(-beachRate(axis, place) * params.dt) : 1.0;
}
