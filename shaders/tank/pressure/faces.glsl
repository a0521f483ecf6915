// What the two kernels of the projection share. The few faces at a wall, at the surface or in the air take
// far longer than the rest, so the first only lists their cells, and the second gives each face a thread.

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(5, writeonly, float, faceKick);
BUFFER(6, writeonly, float, faceDrift);
/// Each has a bit for each axis, and above those its place among the cells of `nearBlocks`.
BUFFER(8, , uint, edgeCells);

void storeFace(int face, float scattered, float force, vec3 gradient)
{
    float velocity = withForce(scattered, force) - closingSeconds() * gradient.x;
    faceVelocity[face] = velocity;
    faceKick[face] = velocity - scattered;
    faceAcceleration[face] = force - gradient.y;
    faceDrift[face] = -clamp(gradient.z, -kMostDrift, kMostDrift) * (params.cellSize / params.dt);
}
