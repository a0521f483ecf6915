// Joins cells into sets, whose roots don't depend on the order of threads. Each cell starts as its own
// parent.

BUFFER(5, coherent, uint, parents);

uint rootOf(uint cell)
{
    for (uint parent = parents[cell]; parent != cell; parent = parents[cell]) {
        uint grandparent = parents[parent];
        if (grandparent == parent)
            return parent;
        atomicMin(parents[cell], grandparent);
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
        uint was = atomicMin(parents[first], second);
        if (was == first)
            return;
        first = was;
    }
}
