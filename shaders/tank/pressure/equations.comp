// Sets up both solves: each liquid cell's row of the matrix, its divergence after forces and walls, and how
// crowded it is.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solids/bodies.glsl"
#include "../surface.glsl"
#include "forces.glsl"
#include "rows.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, uvec2, rows);
BUFFER(5, writeonly, float, convergence);
/// The volume solve starts from zero, so its residual is its right-hand side.
BUFFER(6, writeonly, float, residual);
BUFFER(7, , float, pressure);
BUFFER(8, writeonly, float, spreading);
BUFFER(9, writeonly, uint, blockHasLiquid);
BUFFER(10, writeonly, uint, released);
BUFFER(11, readonly, float, rawDensity);
BUFFER(12, readonly, float, fullDensity);

/// The weight of a face to the neighbour, which is zero if it goes to the air instead.
uint couple(int cell, int neighbour, uint open, inout uint air)
{
    if (open == 0 || isLiquid(neighbour))
        return open;
    air += airWeight(open, cell, neighbour);
    return 0;
}

/// Suction would hang water from a ceiling. So a roof lets go where the last solve found no pressure on it:
/// the water under it moves freely, as at the surface. A pressure of exactly zero is that of a cell that was
/// not liquid.
bool releaseFromRoof(int cell, vec3 roofVelocity, inout uint air, inout float inflow)
{
    int axis = params.up.w;
    int sense = params.up[axis];
    int top = sense > 0 ? cell + GRID.strides[axis] : cell;
    int roof = sense * (int(faceOpenness(cell, axis)) - int(faceOpenness(cell + GRID.strides[axis], axis)));
    if (roof < int(kFullyOpen) / 4 || params.ventCell >= 0)
        return false;
    float sinking = sense * (roofVelocity[axis] - forcedVelocity(top, axis));
    if (sinking <= 0.0 || pressure[cell] == 0.0 || pressure[cell] > -0.05 * sense * params.gravity[axis])
        return false;
    air += 4 * roof;
    inflow += roof * sinking;
    return true;
}

void setUpLiquid(ivec3 at, int cell)
{
    WholeRow row = WholeRow(uvec3(0), uvec3(0), 0);
    float inflow = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        int next = cell + GRID.strides[axis];
        uint lowOpen = faceOpenness(cell, axis);
        uint highOpen = faceOpenness(next, axis);
        row.low[axis] = couple(cell, cell - GRID.strides[axis], lowOpen, row.air);
        row.high[axis] = couple(cell, next, highOpen, row.air);
        // Contracted into a fused multiply-add, two equal fluxes would not cancel.
        precise float net =
            float(lowOpen) * forcedVelocity(cell, axis) - float(highOpen) * forcedVelocity(next, axis);
        inflow += net;
    }
    // Beside the air, a low density is only the surface (Kugelstadt et al. 2019).
    float excess = clamp(rawDensity[cell] - 1.0, row.air == 0 ? -0.5 : 0.0, 0.5);
    vec3 solidVelocity = vec3(0);
    if (hasSolids() && cuts[cell].clearance < kMaxClearance) {
        int body = nearestBody(cell);
        vec3 area = solidArea(cell);
        solidVelocity = surfaceVelocity(body, vec3(at) + 0.5, -area);
        inflow -= float(kFullyOpen) * dot(area, solidVelocity);
        excess *= fullDensity[cell];
        // A moving solid can seal off a pocket and squeeze it, which no pressure would solve. Its corners
        // leak a little.
        uvec3 open = row.low + row.high;
        row.air += uint(bodies[body].velocity.w != 0.0 && area != vec3(0) &&
                        open.x + open.y + open.z <= 3 * kFullyOpen);
    }
    released[cell] = uint(releaseFromRoof(cell, solidVelocity, row.air, inflow));
    convergence[cell] = inflow / (float(kFullyOpen) * params.dt);
    residual[cell] = params.volumeGain * excess;
    if (cell == params.ventCell)
        row.air += 2 * kFullyOpen;
    rows[cell] = packRow(row);
}

void main()
{
    if (groupIndex() == 0 && THREAD > 0 && THREAD < kMaxLevels)
        state.listSizes[kLiquidBlocks + THREAD] = 0; // coarsening lists those levels' blocks afresh

    FOR_EACH_ENTRY(entry, kNearBlocks)
    {
        uint block = nearBlocks[entry];
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 at = cellOfBlock(blockOrigin(GRID, block), i);
            if (!isInside(GRID, at))
                continue;
            int cell = cellIndex(GRID, at);
            spreading[cell] = 0.0;
            if (isLiquid(cell)) {
                setUpLiquid(at, cell);
                blockHasLiquid[block] = 1;
            } else {
                rows[cell] = uvec2(0);
                pressure[cell] = 0.0;
            }
        }
    }
}
