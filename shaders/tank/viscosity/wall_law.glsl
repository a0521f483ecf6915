// The logarithmic law of a turbulent wall, from smooth to rough as Colebrook has it. Lengths are in cells,
// and times in substeps.

const float kKarman = 0.41;

/// The friction velocity over the speed, under a flow of this speed at this height.
float frictionShare(float speed, float height)
{
    float share = 0.05;
    for (int i = 0; i < 4; ++i) {
        float origin = params.roughness / 30.0 + 0.11 * params.diffusion / max(share * speed, 1e-12);
        share = kKarman / max(log(1.0 + height / origin), 0.5);
    }
    return share;
}

/// The mass that a wall of this area stops in a substep. `laminar` is that of the viscous stress, which holds
/// within the viscous sublayer.
float dragOfWall(float laminar, float area, float speed, float height)
{
    float turbulent = pow(frictionShare(speed, height), 2.0) * speed;
    return mix(laminar, area * turbulent,
               clamp(turbulent * height / max(params.diffusion, 1e-20) - 1.0, 0.0, 1.0));
}
