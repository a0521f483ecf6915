// The scatter adds integers, so that the order of the particles can't change a bit of the result.

#ifdef APIC
/// A particle's affine field can be faster at a face than any particle is.
const float kHeadroom = 4.0;
#else
const float kHeadroom = 1.0;
#endif

/// A power of two above the top speed. Velocities are summed as shares of it, so that a dish and a harbour
/// keep the same precision, and neither overflows.
float speedScale()
{
    const uint kExponent = 0x7f800000u;
    uint top = max(tally.topSpeed, floatBitsToUint(max(params.knownTopSpeed, 1e-12)));
    return 2.0 * kHeadroom * uintBitsToFloat(top & kExponent);
}
