// The outflow of a hole, as a term of its cell's equation. Include it in pressure/equations.comp.

/// The jet from a hole has the speed of the water's whole head. It contracts to Kirchhoff's share of the hole,
/// and less as the water that comes on is nearly as fast, as von Mises (1917) found. That is linearized about
/// the last pressure, so the solve finds the outflow together with the pressure that drives it.
void drain(inout Equation equation, ivec3 at, int cell, mat2x3 faces)
{
    const float kContraction = 0.611;
    vec3 normal = holeNormal(cell);
    float atWall = pastPressure[cell] - dot(params.gravity.xyz, normal) * heightOverHole(cell);
    vec3 velocity = meanVelocity(faces);
    vec3 spread = 0.5 * (faces[1] - faces[0]);
    float speed = sqrt(max(2.0 * atWall * params.cellSize + dot(velocity, velocity) + dot(spread, spread), 1e-12));
    float upstream = clamp(unpackHalf2x16(holes[cell].lengths).y, 1.5, 0.5 * dot(abs(normal), params.size));
    int before = cellIndex(GRID, cellHolding(clampToTank(vec3(at) + 0.5 + upstream * normal)));
    float approach = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        float face = faceVelocity[planeIndex(axis, before)];
        approach -= face == kNoVelocity ? 0.0 : normal[axis] * face / speed;
    }
    approach = clamp(approach, 0.0, 1.0);
    float area = holes[cell].area * mix(kContraction, 1.0, approach * approach);
    float cells = max(speed * closingSeconds() / params.cellSize, 0.01);
    uint weight = uint(2 * fullyOpen() * area / cells + 0.5);
    tie(equation, weight, pastPressure[cell]);
    equation.inflow -= fullyOpen() * area * speed;
    float slope = 0.5 * weight / fullyOpen() * closingSeconds();
    holes[cell].rate = area * speed - slope * pastPressure[cell];
    holes[cell].slope = slope;
    holes[cell].speed = speed;
}
