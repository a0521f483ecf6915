// The height of the surface in a column of cells. Include the surface first.

/// The water's share of a cell, where solids count as water up to its level.
float floodedShareOf(int cell)
{
    return isLiquid(cell) && !touchesAir(cell) ? 1.0 : min(density[cell], 1.0);
}

/// In cells, where `top` is the highest one of some water. The scatter's blur keeps the sum.
float levelOver(ivec3 top)
{
    int lowest = top.y;
    for (; lowest > max(top.y - 2, 0); --lowest) {
        int cell = cellIndex(ivec3(top.x, lowest, top.z));
        if (faceOpenness(cell, 1) == 0 || density[cellBefore(cell, 1)] < kSurfaceDensity)
            break;
    }
    float level = lowest;
    for (int y = lowest; y < min(top.y + 3, GRID.cells.y); ++y) {
        ivec3 at = ivec3(top.x, y, top.z);
        if (y > top.y && faceOpenness(cellIndex(at), 1) == 0)
            break;
        level += floodedShareOf(cellIndex(at)) * spansOf(at).y;
    }
    return level;
}
