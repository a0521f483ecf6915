// What the pressure is tied to where the liquid ends.
#include "../pockets/pockets.glsl"
#include "../surface.glsl"
#include "../surface/contents.glsl"
#include "../walls/sights.glsl"

/// In the liquid, the last substep's, carried along. Elsewhere the one that is given: a gas's, and under the
/// level of a film also its weight.
BUFFER(15, readonly, float, pastPressure);

BUFFER(50, readonly, float, tension);

/// How much of the forces is in the closing kick, and in the next opening one.
vec2 kickedShares()
{
    return vec2(params.solveKind != kJoltSolve, 1);
}

/// For a cell that is not liquid.
bool isInPocket(int cell)
{
    return hasPockets() && (pastContents[cell] & kTrapped) != 0;
}

/// What a pocket adds to the pressure of such a cell. Before the solve, as the last substep left it.
float pastPocketPressure(int cell)
{
    return isInPocket(cell) ? pockets[pocketOf(cell)].past.opening : 0.0;
}

/// The same after the solve, in the closing kick and in the next opening one.
vec2 pocketPressures(int cell)
{
    return isInPocket(cell) ? vec2(pockets[pocketOf(cell)].closing, pockets[pocketOf(cell)].air.opening)
                            : vec2(0);
}

/// The whole of both, without a film's weight.
vec2 gasPressures(int cell)
{
    return gasPressure(cell) * kickedShares() + pocketPressures(cell);
}

/// What surface tension adds to the gas's pressure, where the surface lies between two cells.
float jumpBetween(int liquid, int gas)
{
    return params.tension == 0.0 ? 0.0
                                 : mix(tension[liquid], tension[gas], min(wayToSurface(liquid, gas), 1.0));
}

/// How open a face of a liquid cell is to the solve. A sunken cell's faces lie in the solid, and hold no
/// surface. Nor does one at the surface that is mostly under a thin rim, or a full cup would feel the air
/// outside. `holder` is that of the two cells which has the face.
uint opennessFrom(int liquid, int other, int holder, int axis)
{
    bool isInSolid =
        hasSolids() && !isLiquid(other) && ((pastContents[liquid] | pastContents[other]) & kSunken) != 0;
    bool isUnderRim = !seesAlong(holder, axis, -1) && !isLiquid(other) && axis != params.up.w &&
                      !isLiquid(cellAbove(liquid, 1));
    return isInSolid || isUnderRim ? 0 : faceOpenness(holder, axis);
}

/// As airWeight(). Under a film the pressure is given at the cell's centre.
uint gasWeight(uint open, int liquid, int gas)
{
    return pastPressure[gas] > gasPressure(gas) ? 2 * open : airWeight(open, liquid, gas);
}
