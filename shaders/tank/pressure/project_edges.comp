// Projects the faces at a wall, at the surface and in the air, which project.comp has left.
#version 450
#extension GL_GOOGLE_include_directive : require
#define FORCES_ACCESS
#include "../common.glsl"
#include "../open_sides.glsl"
#include "edge_gradient.glsl"
#include "forces.glsl"

#include "faces.glsl"

/// A wall holds the liquid beside it, unless it has let go. Films and spray meet it one particle at a time.
bool isHeldAtWall(int cell, int sideKind)
{
    return sideKind == kMirrorSide || phaseOf(contents[cell]) == kNothing ||
           (isLiquid(cell) && (contents[cell] & kReleased) == 0);
}

/// Of the face in a cell's open side. False where the water there moves as it does in the air.
bool findGradientOutwards(ivec3 at, int axis, float scattered, out vec3 gradient)
{
    int cell = cellIndex(at);
    vec3 outside = vec3(pressureOutside(at, axis, scattered) * kickedShares(), 0);
    gradient = (outside - potentials(cell)) / (isLiquid(cell) ? wayToSide(at, axis) : 1.0);
    return isLiquid(cell) || depthOutside(at, axis) > 0.5;
}

void projectEdge(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    int face = planeIndex(axis, cell);
    float scattered = faceVelocity[face];
    bool isWall = at[axis] == 0 || at[axis] == GRID.cells[axis];
    int kind = kindOfSide(axis, int(at[axis] != 0));
    ivec3 inner = clampToGrid(at);
    bool isPassed =
        has(kOpenSides) && isWall && kind >= kInletSide && areaInSide(inner, axis, int(at[axis] != 0)) > 0.0;
    if (isPassed ? kind == kInletSide
                 : isWall && isHeldAtWall(at[axis] == 0 ? cell : cellBefore(cell, axis), kind)) {
        float held = isPassed && params.solveKind != kWeighingSolve ? params.inletSpeed : 0.0;
        faceKick[face] = held - scattered;
        faceVelocity[face] = held;
        faceAcceleration[face] = faceDrift[face] = 0.0;
        return;
    }
    vec3 gradient;
    if (isPassed ? !findGradientOutwards(inner, axis, scattered, gradient)
                 : !findGradient(cell, axis, gradient))
        gradient = gradientInAir(at, axis);
    storeFace(face, scattered, forceOn(face, axis), gradient);
}

void main()
{
    FOR_EACH_ITEM(face, 3 * state.listSizes[kEdgeCells])
    {
        uint edge = edgeCells[face / 3];
        uint block = nearBlocks[(edge >> 3) / kBlockCells];
        if ((edge >> face % 3 & 1) != 0)
            projectEdge(cellOfBlock(blockOrigin(GRID, block), (edge >> 3) % kBlockCells), int(face % 3));
    }
}
