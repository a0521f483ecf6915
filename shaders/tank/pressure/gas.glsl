// What the pressure is tied to where the liquid ends.
#include "../surface.glsl"
#include "../surface/contents.glsl"
#include "../walls/sights.glsl"

/// In the liquid, the last substep's, carried along. Elsewhere the one that is given: a gas's, and under the
/// level of a film also its weight.
BUFFER(15, readonly, float, pastPressure);

/// How much of the forces is in the closing kick, and in the next opening one.
vec2 kickedShares()
{
    return vec2(params.solveKind != kJoltSolve, 1);
}

/// How open a face of a liquid cell is to the solve. A sunken cell's faces lie in the solid, and hold no
/// surface. Nor does one at the surface that is mostly under a thin rim, or a full cup would feel the air
/// outside.
uint opennessFrom(int liquid, int other, int axis)
{
    bool isInSolid =
        hasSolids() && !isLiquid(other) && ((pastContents[liquid] | pastContents[other]) & kSunken) != 0;
    bool isUnderRim = !seesAlong(max(liquid, other), axis, -1) && !isLiquid(other) && axis != params.up.w &&
                      !isLiquid(cellApart(liquid, params.up.xyz));
    return isInSolid || isUnderRim ? 0 : faceOpenness(max(liquid, other), axis);
}

/// As airWeight(). Under a film the pressure is given at the cell's centre.
uint gasWeight(uint open, int liquid, int gas)
{
    return pastPressure[gas] > gasPressure(gas) ? 2 * open : airWeight(open, liquid, gas);
}
