// The scatter's sums. They are taken in the buffers of the velocities, the kicks and the raw densities, and
// normalize.comp turns them into those.

BUFFER(5, , int, momentumSums);
BUFFER(16, , int, weightSums);
BUFFER(17, , int, densitySums);

/// A weight and a momentum on a face, or a weight at kCentres.
void addToGrid(int axis, int cell, ivec2 amounts)
{
    if (amounts.x == 0)
        return;
    if (axis == kCentres) {
        atomicAdd(densitySums[cell], amounts.x);
        return;
    }
    atomicAdd(weightSums[planeIndex(axis, cell)], amounts.x);
    atomicAdd(momentumSums[planeIndex(axis, cell)], amounts.y);
}
