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

/// Read once, or it would be read again after every write.
bool hadPocketsAtStart = state.pocketCount != 0;

bool hasPockets()
{
    return hadPocketsAtStart;
}

uint pocketOfLink(uint link)
{
    return link & 0xffffu;
}

uint pocketOf(int cell)
{
    return pocketOfLink(pocketLinks[cell]);
}

/// In the units of the matrix.
float weightOfLink(uint link)
{
    return (link >> 16) * (0.5 / 255.0);
}

/// Of a liquid cell. It is valid only if hasPockets().
float linkWeight(int cell)
{
    return weightOfLink(pocketLinks[cell]);
}

/// The free body whose motion is solved for together with the pocket's pressure, or -1.
int ownerOf(uint pocket)
{
    return has(kFreeBodies) ? int(pockets[pocket].owner & 255u) - 1 : -1;
}

/// The three bits are the lowest of its coordinates.
bool isEliminated(int cell)
{
    return params.eliminatesRed != 0 && ((cell ^ cell >> 3 ^ cell >> 6) & 1) == 0;
}
#endif
