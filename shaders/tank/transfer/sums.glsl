// The scatter's sums. They are taken in the buffers of the velocities, the kicks and the raw densities, and
// normalize.comp turns them into those.

BUFFER(5, , int, momentumSums);
BUFFER(16, , int, weightSums);
BUFFER(17, , int, densitySums);

/// The momentum along each axis, the weight along each axis, and the density.
const int kMomentumPlane = 0;
const int kWeightPlane = 3;
const int kDensityPlane = 6;
const int kSumPlanes = 7;

void addToGrid(int plane, int cell, int amount)
{
    if (plane == kDensityPlane)
        atomicAdd(densitySums[cell], amount);
    else if (plane >= kWeightPlane)
        atomicAdd(weightSums[planeIndex(plane - kWeightPlane, cell)], amount);
    else
        atomicAdd(momentumSums[planeIndex(plane, cell)], amount);
}
