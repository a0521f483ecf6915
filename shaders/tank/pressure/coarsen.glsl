// Aggregation multigrid (Shao, Huang and Michels 2022): 2×2×2 cells merge into one, whose row is the sum of
// theirs. Each level is scaled down so that its weights fit a byte again; restrictionScale() makes up for
// that.

/// The method halves the sum of the weights, as the centres of merged cells lie twice as far apart. The
/// surface doesn't move off like that: it lies half a cell further from the merged centre than from the
/// child's, or else it runs through the merged cell. Halving its weight too would take most of an iteration
/// more.
uint airOfChild(WholeRow child, bvec3 isHigh, bvec3 hasSibling)
{
    const float kCutThrough = 2.5;
    uvec3 toSiblings = mix(uvec3(1), mix(child.high, child.low, isHigh), hasSibling);
    precise float gain =
        any(equal(toSiblings, uvec3(0))) ? kCutThrough : 2.0 / (1.0 + child.air / (4.0 * fullyOpen()));
    return uint(gain * child.air + 0.5);
}

/// Returns whether any of the merged cells is liquid. `isLoose` says that the surface has little hold on one
/// of them. Where none is loose, smoothing does all that a coarser level could.
bool coarsenCell(int level, ivec3 cell, out bool isLoose)
{
    const float kFirmHold = 0.3;
    Grid finer = params.levels[level - 1];
    WholeRow sum = WholeRow(uvec3(0), uvec3(0), 0);
    bool liquid = isLoose = false;
    uvec2 children[8];
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = 2 * cell + cornerOf(corner);
        children[corner] =
            rows[isInside(finer, at) ? indexOnLevel(level - 1, at) : 0]; // the buffer starts with padding
    }
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        WholeRow child = unpackWholeRow(children[corner]);
        sum.low += child.low * uvec3(1 - cornerOf(corner));
        sum.high += child.high * uvec3(cornerOf(corner));
        sum.air += airOfChild(child, bvec3(cornerOf(corner)), lessThan(2 * cell + 1, finer.cells.xyz));
        isLoose = isLoose || unpackRow(children[corner]).air < kFirmHold * diagonalOf(children[corner]);
        liquid = liquid || !isEmpty(children[corner]);
    }
    // Rounding up keeps narrow connections.
    int shift = findMSB(params.levels[level].mergedFaces);
    uint up = (1u << shift) - 1;
    rows[wholeIndex(params.levels[level], cell)] =
        packRow(WholeRow((sum.low + up) >> shift, (sum.high + up) >> shift, (sum.air + up) >> shift));
    return liquid;
}
