// Joins cells into sets, whose roots are their lowest members. Each cell starts as its own
// parent.

BUFFER(5, coherent, uint, parents);

#ifndef PARENT_OF
#define PARENT_OF(cell) parents[cell]
#endif

uint rootOf(uint cell)
{
    for (uint parent = PARENT_OF(cell); parent != cell; parent = PARENT_OF(cell)) {
        uint grandparent = PARENT_OF(parent);
        if (grandparent == parent)
            return parent;
        atomicMin(PARENT_OF(cell), grandparent);
        cell = parent;
    }
    return cell;
}

void join(uint first, uint second)
{
    while (true) {
        uvec2 roots = uvec2(rootOf(first), rootOf(second));
        first = max(roots.x, roots.y);
        second = min(roots.x, roots.y);
        // Most are joined already, and would all queue at one root.
        if (first == second)
            return;
        uint was = atomicMin(PARENT_OF(first), second);
        if (was == first)
            return;
        first = was;
    }
}
