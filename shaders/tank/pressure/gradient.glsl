// The gradients of the solves' results, and which walls hold the water.
#include "gas.glsl"
#include "opening.glsl"

BUFFER(14, readonly, float, closingPressure);
BUFFER(16, readonly, float, spreading);

float pocketSwing = uintBitsToFloat(tally.pocketSwing);

/// The closing kick makes up for what the opening one missed, so the water has felt the mean of the two. That
/// is the substep's pressure, as x, and y is the next opening one. At the surface the closing one takes over,
/// as only it is the gas's where the surface is now.
vec2 meanPressures(int cell)
{
    if (params.solveKind == kJoltSolve)
        return vec2(pastPressure[cell]);
    bool isAtSurface = (contents[cell] & kAtSurface) != 0;
    float depth = isAtSurface ? depthAt(cell) : 1.0;
    float mean = mix(closingPressure[cell], pastPressure[cell], 0.5 * depth);
    if (isAtSurface && hasPockets() && linkWeight(cell) > 0.0) {
        mean -=
            0.5 * (1.0 - depth) * (pockets[pocketOf(cell)].closing - pockets[pocketOf(cell)].past.opening);
        depth = 1.0;
    }
    return vec2(mean, params.solveKind > kRepeatedSolve
                          ? mean
                          : withoutBlow(mean, pastPressure[cell], depth, pocketSwing));
}

/// The closing pressure, the next opening one, and the potential of the volume correction. A kernel that runs
/// before the solves defines BEFORE_SOLVE, and gets the last substep's pressure for both.
vec3 potentials(int cell)
{
#ifdef BEFORE_SOLVE
    return vec3(vec2(pastPressure[cell] + (isLiquid(cell) ? 0.0 : pastPocketPressure(cell))), 0);
#else
    return isLiquid(cell) ? vec3(closingPressure[cell], meanPressures(cell).y, spreading[cell])
                          : vec3(pastPressure[cell] * kickedShares() + pocketPressures(cell), 0);
#endif
}

/// The share of the span between a face's two centres that is under water, or 0 if the face is closed.
float wetSpan(int cell, int axis)
{
    uint open = faceOpenness(cell, axis);
    if (open == 0)
        return 0.0;
    int before = cellBefore(cell, axis);
    bool liquidHere = isLiquid(cell);
    if (liquidHere == isLiquid(before))
        return float(liquidHere);
    int liquid = liquidHere ? cell : before;
    int gas = liquidHere ? before : cell;
    return opennessFrom(liquid, gas, cell, axis) == 0 ? 0.0
                                                      : float(2 * open) / float(gasWeight(open, liquid, gas));
}

/// False if the face is closed, or has no liquid beside it.
bool findGradient(int cell, int axis, out vec3 gradient)
{
    float span = wetSpan(cell, axis);
    gradient = vec3(0);
    if (span == 0.0)
        return false;
    int before = cellBefore(cell, axis);
    gradient = potentials(cell) - potentials(before);
    if (params.tension != 0.0 && isLiquid(cell) != isLiquid(before))
        gradient.xy +=
            kickedShares() * (isLiquid(cell) ? -jumpBetween(cell, before) : jumpBetween(before, cell));
    gradient /= span;
    return true;
}

/// How much a face's gradient says about the faces round it. On a face that looks into a solid it is what
/// stops the water there, and says nothing.
float sayOf(int cell, int axis)
{
    float open = faceOpenness(cell, axis);
    if (open >= fullyOpen())
        return open;
    float facing =
        abs(float(faceOpenness(cellAfter(cell, axis), axis)) - faceOpenness(cellBefore(cell, axis), axis)) /
        fullyOpen();
    return open * max(1.0 - 2.0 * facing * facing * (1.0 - open / fullyOpen()), 0.0);
}

/// From 0 to 1, how well a thin floor under the cell bears a film. On a slope of over 25°, the shore is
/// within reach of the liquid's own pressure, and what lies beyond it runs down.
float thinBedUnder(int cell)
{
    return sees(cell, -params.up.xyz) ? 0.0
                                      : smoothstep(0.87, 0.95, dot(awayFromWall(cell), vec3(params.up.xyz)));
}

/// The pressure reaches one face into the air, where the particles of the surface still sample. Beyond, they
/// fall.
bool findGradientAround(int cell, int axis, out vec3 gradient)
{
    int before = cellBefore(cell, axis);
    uint wetSides = 0;
    [[unroll]] for (int side = 0; side < 6; ++side)
        wetSides |=
            uint(max(density[neighbourOf(cell, side)], density[neighbourOf(before, side)]) > kLiquidDensity)
            << side;
    gradient = vec3(0);
    // Over a thin slope, the cell beneath is hidden, and the nearest water lies across a corner.
    bool looksFurther =
        isNearWall(cell) && ((sights[cell].hidden | sights[before].hidden) & kFaceNeighbours) != 0;
    // The film on a thin floor may be a cell deep, so it must feel its own level right up to the liquid.
    if ((wetSides == 0 && !looksFurther) || max(thinBedUnder(cell), thinBedUnder(before)) > 0.5)
        return false;
    vec4 sum = vec4(0);
    [[dont_unroll]] for (; wetSides != 0; wetSides &= wetSides - 1) {
        int side = findLSB(wetSides);
        int other = neighbourOf(cell, side);
        if (sees(cell, neighbourOffset(side)) && findGradient(other, axis, gradient))
            sum += vec4(gradient, 1) * sayOf(other, axis);
    }
    if (looksFurther && sum.w < 1.0) {
        [[dont_unroll]] for (int i = 0; i < 27; ++i) {
            ivec3 offset = unflatten(i, ivec3(3)) - 1;
            if (sees(cell, offset) && findGradient(cellApart(cell, offset), axis, gradient))
                sum += vec4(gradient, 1) * sayOf(cellApart(cell, offset), axis);
        }
    }
    gradient = sum.xyz / max(sum.w, 1.0);
    return sum.w >= 1.0;
}
