// Trapped air. A pocket is one more unknown of the pressure solve: its closing pressure P. Each liquid cell
// at its surface is linked to it by the weight w of the faces between them, which puts wP on the right of
// the cell's equation. The pocket's own equation says that it grows as fast as its air gives way:
//
//     (c + Σw) P − Σ wp + J·a = f,
//
// where c is its compliance, and J·a is what the acceleration of a free body adds to it. P is eliminated,
// after the red cells and before its owner, the largest body in it, so the vectors of the solve need no entry
// for it. The other bodies in it are its guests, and are eliminated before P.
#ifndef POCKETS_GLSL
#define POCKETS_GLSL

BUFFER(48, , Pocket, pockets);
/// For a cell of a pocket, its number. For a liquid cell, the number of the one that it is linked to, and the
/// weight as in WholeRow::air in the upper half. They are stale while there are no pockets.
BUFFER(49, , uint, pocketLinks);

bool hasPockets()
{
    return state.pocketCount != 0;
}

uint pocketOf(int cell)
{
    return pocketLinks[cell] & 0xffffu;
}

/// Of a liquid cell, in the units of the matrix. It is valid only if hasPockets().
float linkWeight(int cell)
{
    return (pocketLinks[cell] >> 16) * (0.5 / 255.0);
}

/// The free body whose motion is solved for together with the pocket's pressure, or -1.
int ownerOf(uint pocket)
{
    return has(kFreeBodies) ? int(pockets[pocket].owner & 255u) - 1 : -1;
}

bool isEliminated(ivec3 at)
{
    return params.eliminatesRed != 0 && (at.x + at.y + at.z) % 2 == 0;
}
#endif
