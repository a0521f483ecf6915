// The scatter adds integers, so that the order of the particles can't change a bit of the result.

/// The power of two above the top speed. Velocities are summed as shares of it, so that a dish and a harbour
/// keep the same precision, and neither overflows.
float speedScale()
{
    const uint kExponent = 0x7f800000u;
    uint top = max(tally.topSpeed, floatBitsToUint(max(params.knownTopSpeed, 1e-12)));
    return 2.0 * uintBitsToFloat(top & kExponent);
}
