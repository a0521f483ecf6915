// Writes the links between pages. Define PAGES_ACCESS first.

/// Each is given by its first cell.
void linkPage(int page, int side, int other)
{
    int across = (side % 2 * 2 - 1) * (kBlockSide << side / 2 * 3);
    pageLinks[linkIndex(page, side)] = other - page - across;
}

/// Makes the neighbour on one of a block's sides lead to `page`, unless it has a shared one.
void linkBack(int neighbour, int side, int page)
{
    if (hasOwnPage(neighbour))
        linkPage(neighbour, side ^ 1, page);
}
