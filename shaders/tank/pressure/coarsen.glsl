// Aggregation multigrid (Shao, Huang and Michels 2022): 2×2×2 cells merge into one, whose row is the sum of
// theirs. Each level is scaled down so that its weights fit a byte again; restrictionScale() makes up for
// that.

/// Returns whether any of the merged cells is liquid.
bool coarsenCell(int level, ivec3 cell)
{
    Grid finer = params.levels[level - 1];
    WholeRow sum = WholeRow(uvec3(0), uvec3(0), 0);
    bool liquid = false;
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = 2 * cell + cornerOf(corner);
        uvec2 bits =
            rows[isInside(finer, at) ? indexOnLevel(level - 1, at) : 0]; // the buffer starts with padding
        WholeRow child = unpackWholeRow(bits);
        sum.low += child.low * uvec3(1 - cornerOf(corner));
        sum.high += child.high * uvec3(cornerOf(corner));
        sum.air += child.air;
        liquid = liquid || !isEmpty(bits);
    }
    // Halving suits the faces between merged cells, but leaves the surface's hold too weak, as the air in a
    // merged cell that is only partly full counts as water. This saves half an iteration.
    if (level == 1)
        sum.air += 3 * sum.air / 8;
    // Rounding up keeps narrow connections.
    int shift = findMSB(params.levels[level].mergedFaces);
    uint up = (1u << shift) - 1;
    rows[wholeIndex(params.levels[level], cell)] =
        packRow(WholeRow((sum.low + up) >> shift, (sum.high + up) >> shift, (sum.air + up) >> shift));
    return liquid;
}
