// The outflow of a hole, as a term of its cell's equation. Include it in pressure/equations.comp.

/// The square of the speed that a cell's water would have in the open at another place, by Bernoulli.
float headOf(int cell, vec3 way)
{
    float squares = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        vec2 faces =
            vec2(faceVelocity[planeIndex(axis, cell)], faceVelocity[planeIndex(axis, cellAfter(cell, axis))]);
        faces = mix(faces, vec2(0), equal(faces, vec2(kNoVelocity)));
        squares += 0.5 * dot(faces, faces);
    }
    return squares + 2.0 * (pastPressure[cell] + dot(params.gravity.xyz, way)) * params.cellSize;
}

/// The jet from a hole has the speed of the water's whole head. It contracts to Kirchhoff's share of the
/// hole, and less as the water that comes on is nearly as fast, as von Mises (1917) found. That is linearized
/// about the last pressure, so the solve finds the outflow together with the pressure that drives it.
void drain(inout Equation equation, ivec3 at, int cell)
{
    const float kContraction = 0.611;
    vec3 normal = holeNormal(cell);
    float upstream = clamp(unpackHalf2x16(holes[cell].lengths).y, 1.5, 0.5 * dot(abs(normal), params.size));
    // The flow narrows and stops within a few cells, which costs some head. The cells over them still have
    // that.
    const int kHeadCells = 4;
    vec3 toWall = -normal * heightOverHole(cell);
    float head = headOf(cell, toWall);
    ivec3 from = at;
    [[dont_unroll]] for (int i = 0; i < min(int(upstream), kHeadCells); ++i) {
        ivec3 next = clampToGrid(from + ivec3(round(normal)));
        if (!sees(cellIndex(from), next - from) || !isLiquid(cellIndex(next)) ||
            openVolumeOf(cellIndex(next)) < 0.5)
            break;
        from = next;
        head = max(head, headOf(cellIndex(from), toWall - vec3(from - at)));
    }
    float speed = sqrt(max(head, 1e-12));
    int before = cellIndex(cellHolding(clampToTank(vec3(at) + 0.5 + upstream * normal)));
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
