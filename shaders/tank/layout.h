// The layout of the tank's buffers, their indexing and their units. C++ and GLSL both include this file.
//
// Positions are in cells, from the tank's corner. Velocities are in m/s. Pressure is stored as p / (ρ·Δx), in
// m/s², so that its difference across a face is an acceleration whatever the substep's length.
//
// Cell c spans from c to c + 1, and holds the three faces on its low sides. The faces of the far walls belong
// to the padding, which lies all round, so a stencil needs no bounds check.
//
// The grid is cut into blocks. Only those that water or a solid is near have a page of cells in the buffers,
// and the others share one that never changes.
//
// A substep is a half kick, a drift and another half kick. A particle keeps the velocity that it drifted
// with. The closing kick waits on the grid, and the next gather gives it together with the next opening one.
#ifndef MENISCUS_TANK_LAYOUT_H
#define MENISCUS_TANK_LAYOUT_H

#ifdef __cplusplus
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#define CONSTANT constexpr
#define FUNCTION inline
#define PRECISE
namespace meniscus::tank {
using glm::clamp, glm::min, glm::sqrt;
using glm::ivec3, glm::ivec4, glm::mat4, glm::uvec2, glm::vec3, glm::vec4;
using uint = unsigned;
#else
#define CONSTANT const
#define FUNCTION
#define PRECISE precise
#endif

CONSTANT int kGroupSize = 256;
CONSTANT int kEquationsGroupSize = 128; ///< a tenth faster for that kernel on an H200

/// Particles are sorted by tile. Grid kernels work a block at a time, and skip blocks far from the water.
CONSTANT int kTileSide = 4;
CONSTANT int kBlockSide = 8;
CONSTANT int kBlockCells = kBlockSide * kBlockSide * kBlockSide;
CONSTANT int kGroupsInBlock = kBlockCells / kGroupSize; ///< at a thread a cell
CONSTANT int kParticlesPerGroup = 4 * kGroupSize;
CONSTANT int kScannedPerGroup = 4 * kGroupSize;

/// A kernel that takes a dot product runs as no more groups than this. With one for each block, summing them
/// took half the time of such a kernel at 100 million particles.
CONSTANT int kMostDotGroups = 2048;
/// And one of the pressure solve as no more than this, which fill a large card once.
CONSTANT int kPressureGroups = 528;

CONSTANT int kMaxLevels = 14;
/// The coarsest levels of the multigrid run in one workgroup, as many as have this many cells together.
CONSTANT int kSmallLevelCells = 3072;

/// Each block of liquid has a plan of this many words. See pressure/reduced/plan.comp.
CONSTANT int kPlanWords = 32;

/// The surface lies where the density is this share of a full cell's.
CONSTANT float kSurfaceDensity = 0.5f;
/// A cell is liquid if its centre is this many cells under the surface, which bounds the ghost fluid's
/// weights. Clamping the weights instead would lift the surface over such a cell by as much, and stir still
/// water.
CONSTANT float kLeastDepth = 0.05f;
CONSTANT float kLiquidDensity = 1.0f - 0.5f * (1.0f - kLeastDepth) * (1.0f - kLeastDepth);

/// How far a point lies under a flat surface, from -1 to 1 cell. The scatter blurs such a surface into two
/// parabolas, and this is their inverse. Taking the density as linear would misplace it by 0.07 cells.
FUNCTION float depthOf(float density)
{
    float share = clamp(density, 0.0f, 1.0f);
    PRECISE float depth = 1.0f - sqrt(2.0f * min(share, 1.0f - share));
    return share > kSurfaceDensity ? depth : -depth;
}

/// Particles keep this many cells from the walls, and from the solids.
CONSTANT float kWallGap = 1e-3f;
CONSTANT float kSolidGap = 1e-2f;
/// Stands for the velocity of a face that no particle is near.
CONSTANT float kNoVelocity = 3e38f;
/// The id of a particle that the next sort drops.
CONSTANT uint kDeadId = 0xffffffffu;

/// The scatter's sums overflow if particles pile up to this many times the density of water.
CONSTANT int kMaxCrowding = 64;

/// Sums for metrics count a quantity that is scaled to about 1 in steps of 1 / kSumUnit.
CONSTANT float kSumUnit = 1073741824.0f;

/// One level of the grid. In the solver's buffers the pages of the finest are followed by the others, which
/// are whole. The small ones have no padding but what makes their strides odd, so that a cell's index has its
/// colour.
struct Grid
{
    ivec4 cells; ///< along each axis; w is the index of cell (0, 0, 0)
    ivec4
        strides;  ///< from a cell to the next along each axis; w is the length of the level, padding included
    ivec4 blocks; ///< along each axis; w is where the level's list of blocks starts
    int mergedFaces; ///< the most faces of the finer level that one face here covers
    uint perBlocksX; ///< 2³¹ over the blocks along x, rounded up, as a card divides slowly
    uint perBlocksY;
    int unused;
};

/// On a level that has no pages.
FUNCTION int wholeIndex(Grid grid, ivec3 cell)
{
    return grid.cells.w + cell.x + cell.y * grid.strides.y + cell.z * grid.strides.z;
}

/// The pages that blocks share, by their first cells: for all that lies outside the blocks, for a block that
/// has only the faces of a far side, and for one of air.
CONSTANT int kPaddingPage = 0;
CONSTANT int kBeyondPage = kBlockCells;
CONSTANT int kAirPage = 2 * kBlockCells;
CONSTANT int kSharedPages = 3;
/// A page has a link for each of its six sides, in this many words.
CONSTANT int kLinkWords = 8;

/// The one that a block has while it has none of its own.
FUNCTION int sharedPageAt(Grid grid, ivec3 origin)
{
    return origin.x < grid.cells.x && origin.y < grid.cells.y && origin.z < grid.cells.z ? kAirPage
                                                                                         : kBeyondPage;
}

FUNCTION int indexInPage(ivec3 cell)
{
    ivec3 within = cell & (kBlockSide - 1);
    return within.x + kBlockSide * (within.y + kBlockSide * within.z);
}

/// A field with three values for each cell, as one on the faces, has three planes in each page.
FUNCTION int planeIndex(int plane, int cell)
{
    return cell + 2 * (cell & -kBlockCells) + plane * kBlockCells;
}

/// Where a point of the seeding lattice lies in a cell, from 0 to 1. Each cell mirrors its neighbours, as the
/// walls mirror the scatter. A flat surface then has the same density at a wall as anywhere, and stays still.
FUNCTION vec3 mirroredInCell(vec3 point, ivec3 cell)
{
    return point + vec3(cell & 1) * (1.0f - 2.0f * point);
}

/// An entry of the particles' first stream.
struct Position
{
    float x, y, z;
    uint id;
};

/// An entry of the others. An array of vec3 would be padded to 16 bytes.
struct Triple
{
    float x, y, z;
};

/// For the particles beside a thin wall, which might be shaken through it.
CONSTANT uint kNoJitter = 1u << 31;

/// The starting particles that one liquid item has in one cell.
struct SeedCell
{
    uint cell; ///< x runs fastest, with no padding
    uint firstId;
    uint firstPoint;   ///< 0 for the lattice of a full cell, or where its own places start
    uint itemAndCount; ///< the liquid item << 8 and the number of particles, and perhaps kNoJitter
};

/// Where a body's own axes point, and where its middle is.
struct Pose
{
    vec4 axes[3];
    vec4 center; ///< w is the radius of a ball round all of it
};

/// Kinds of body, as in Shape::Kind.
CONSTANT int kBoxBody = 0;
CONSTANT int kSphereBody = 1;
CONSTANT int kCylinderBody = 2;
CONSTANT int kMeshBody = 3;
CONSTANT int kPrismBody = 4;

/// A solid or a drain during one substep. The solids stand first.
struct Body
{
    Pose before;
    Pose after;
    vec4 halfSize;    ///< w is its kind
    vec4 pivot;       ///< that it spins about, and that a moment is taken about
    vec4 velocity;    ///< of the pivot, as the substep ends; w is 1 if the body moves any water
    vec4 spin;        ///< in m/s for each cell from the pivot
    vec4 jet;         ///< the velocity at which water leaves it
    vec4 firstSample; ///< of a mesh's distances, in its own frame; w is their spacing. Or a prism's window
    ivec4 samples;    ///< along each axis, or as x a prism's corners; w is where they start
    vec4 firstBin;    ///< of a thin body's triangles, in its own frame; w is their spacing
    ivec4 bins;       ///< along each axis, or 0 unless it is thin; w is where they start
    vec4 mouth;       ///< a nozzle's direction, even while it pauses; w is 1 for a drain that stays open
    vec4 level; ///< of a free body: a point of the still water's surface that fits its pressure; w is 1 if it
                ///< is wet
};

/// From a block's middle to its corners.
CONSTANT float kBlockRadius = 6.93f;
/// Beyond its samples, a mesh's distance may be this many times too long.
CONSTANT float kMeshSlack = 1.42f;
/// A block has a bit for each solid that is within kSolidsReach of it, in this many words.
CONSTANT int kSolidWords = 8;
CONSTANT float kSolidsReach = 5.0f;

/// What of a free body the lift of still water is known for.
CONSTANT uint kNoLift = 0;
CONSTANT uint kWholeLift = 1;
CONSTANT uint kOuterLift = 2; ///< of a thin hull: the side that faces away from its middle

/// A free body, as the pressure solve is told of it. Its six freedoms are a velocity and a spin as in Body.
/// Its mass is in cells of water, and its arms are in cells. See bodies/patches.glsl.
struct Floater
{
    float mass[36];
    float unbalanced[6];
    float lead[6];
    float ahead[6];
    float hidden[6]; ///< as the last Response had it
    float resolved;  ///< from 0 to 1, the share that it takes of the loads on the faces round it
    int solid;
    uint freedoms;
    uint lift;     ///< that `unbalanced` has
    int firstSlot; ///< for the sums of its patches
    int slotCount;
};

/// A block that comes within kPatchReach of a free body's surface. They are in the order of the blocks.
struct Patch
{
    int block;
    int floater;
    int slot;
    int unused;
};
CONSTANT float kPatchReach = 3.0f;
/// The most sums that a kernel takes over a body.
CONSTANT int kPatchSums = 64;

/// What the solve finds of a free body.
struct Response
{
    float mobility[36]; ///< the inverse of its mass with `wetted`, on its freedoms
    float wetted[36];   ///< the mass that eliminating the red cells adds to it
    float force[6];     ///< that is known before the solve
    float acceleration[6];
    float closing[6]; ///< the water's force, less the lift of the still water
    float opening[6];
    float shear[6];  ///< the part of both that is viscous
    float hidden[6]; ///< the part of J that no cell has, over the cells' whole say in it
    float rise;      ///< of the level that fits the pressure on it
    float wetArea;
    uint isBesideSolid;
    uint isJolt;
    uint finishedPatches;
    uint largestPocket; ///< that it touches, while those are found: the bits of its size, then 1 plus its
                        ///< number
    int host;           ///< the pocket whose guest it is, or -1. It is stale while there are no pockets
    float hostAreas[6]; ///< its row of K there
};

/// A bin lists the triangles that come within this share of its side, so that a short search needs only one.
CONSTANT float kBinOverlap = 0.45f;

/// Of a thin body, in its own frame. The three w are its normal.
struct WallTriangle
{
    vec4 corners[3];
};

/// With less of a full cell's density than this, a cell is sunken in a solid.
CONSTANT float kLeastRoom = 0.15f;

/// Distances to solids are known up to this many cells.
CONSTANT float kMaxClearance = 4.0f;

/// How the solids cut one cell. A tank without solids has none of these.
struct Cut
{
    uint faces;       ///< how far they leave each face open, a byte each, then the nearest body
    uint layers[2];   ///< the open share of each quarter-cell layer that the scatter reaches, from the lowest
    float openVolume; ///< from 0 to 1
    float clearance;  ///< from the centre to the nearest solid; negative inside
    /// What the solids drive into it beyond the nearest one's velocity times solidArea(), in m/s over a
    /// face's area.
    float inflow;
    uint other; ///< the part of solidArea() that is another body's, a signed byte for each axis, then that
                ///< body
    uint seams; ///< a bit for the nearest body and one for that other, if it lies against something here
};

/// A cell knows of the thin walls that are nearer than this.
CONSTANT float kSightReach = 2.0f;

/// Indices of the halves of Sight::folds.
CONSTANT int kLayerFolds = 0; ///< plus the layer
CONSTANT int kFaceFolds = 8;  ///< plus the axis
CONSTANT int kSlabs = 11;     ///< plus the axis: the space beside a wall that no face along it stands for
CONSTANT int kFoldWords = 7;
CONSTANT float kFoldUnit = 8192.0f;

/// What thin walls do to one cell. A tank without any has none of these. See walls/sights.glsl.
struct Sight
{
    uint hidden;           ///< a bit for each of the 27 cells round it that lies behind a wall
    uint hiddenBefore;     ///< the same before this substep, round the cell that its wall came from
    uint wallSource;       ///< the way to that cell, a signed byte for each axis
    uint eye;              ///< the way from its centre to where it looks from
    uint away;             ///< from the nearest wall, a signed byte for each axis, then its body
    uint bearers;          ///< the body that it meets along each axis, then 1 if the wall has no crease here
    float apart;           ///< from its eye to the nearest wall
    uint faces;            ///< as in Cut, with the thin walls
    int stepFlow;          ///< what the water brings in over the steps of a slanted wall, in stepFlowUnit()
    int folds[kFoldWords]; ///< what the walls add to its weights, in signed halves
};

/// The part of a drain that lies in a wall of one cell. A tank without drains has none of these.
struct Hole
{
    uint normal;  ///< into the water, a signed byte for each axis, then the bearer of that wall
    uint lengths; ///< two half floats: from the wall to the cell's centre, and across the drain
    float area;
    float rate;  ///< of its outflow at a closing pressure of 0, in m/s over a face's area
    float slope; ///< of that over the closing pressure
    float speed; ///< of the jet outside
};

/// Stages of solids/seals.comp. The first three come before either of the others, and are
/// measure/pools.comp's too.
CONSTANT int kLabelStage = 0;
CONSTANT int kJoinStage = 1;
CONSTANT int kSumStage = 2;
CONSTANT int kReportStage = 3;
CONSTANT int kBalanceStage = 4;

/// What a survey of sealed water finds of a solid.
CONSTANT uint kMouthIsSealed = 1; ///< in some of it stands water that no gas and no drain touches
CONSTANT uint kMouthIsVented = 2; ///< the rest of it does
CONSTANT uint kSqueezes = 4;      ///< it takes away the room of sealed water

/// What a cell holds. Water that parts gets the highest of these that is beside it.
CONSTANT uint kNothing = 0; ///< it is solid, or outside the tank
CONSTANT uint kWater = 1;
CONSTANT uint kVoid = 2; ///< it is empty, and no gas is known to have reached it
CONSTANT uint kVapour = 3;
CONSTANT uint kAir = 4;

/// A cell's entry of `contents` has one of those in its lowest bits, these flags, and its wetness above.
CONSTANT uint kPhaseBits = 7;
CONSTANT uint kAtSurface = 8;
CONSTANT uint kReleased = 16; ///< a wall has let go of its water
CONSTANT uint kGap = 32;      ///< it is liquid only because no gas can get there
CONSTANT uint kSunken = 64;   ///< its centre is so deep in a solid that it only follows the cell outside
CONSTANT uint kTrapped = 128; ///< its air is a pocket's, or in a liquid cell, the air that keeps it fresh is
CONSTANT uint kFaded = 256;   ///< it has just been a bubble that was too small for the grid

/// The air in a pocket as a substep leaves it. See pockets/pockets.glsl.
struct PocketAir
{
    float mass;       ///< as its volume at the atmosphere's pressure, in cells
    float pressure;   ///< at the end
    float opening;    ///< the mean over the substep, with which the next one opens
    float growth;     ///< of its volume, as a share in 1/s
    float correction; ///< that brings the pressure towards the one that its mass and its volume give
};

/// Indices of Pocket::sums. The first five are as the members of PocketAir.
CONSTANT int kOldCells = 5;   ///< that were a pocket's
CONSTANT int kFreshCells = 6; ///< that were the atmosphere's
CONSTANT int kAllCells = 7;
CONSTANT int kWaterPressure = 8; ///< that was in its cells
CONSTANT int kAirVolume = 9;
CONSTANT int kAirFlow = 10;
CONSTANT int kAirHold = 11;
CONSTANT int kAirPush = 12;
CONSTANT int kAirAreas = 13; ///< six of them
CONSTANT int kAirSurface = 19;
CONSTANT int kPocketSums = 20;

struct Pocket
{
    uvec2 sums[kPocketSums];
    PocketAir past; ///< what its cells have brought along
    PocketAir air;  ///< after the solve
    uint heirs;     ///< the cells of `air` that still hold any in the next substep
    uint owner;     ///< the largest free body in it: the bits of its radius, then 1 plus its number in a byte
    uint name;      ///< of its first cell, or 0 for a pocket that isn't there
    float freshness; ///< the share of it that has just been cut off
    float volume;
    float lateness; ///< from ½ to 1: where in the substep its flow and its pressure are taken
    float diagonal;
    float known;
    float areas[6]; ///< its row of K, for the owner
    float closing;  ///< its pressure, or during the solve its entry of the vector at hand, if the owner stood
                    ///< still
};

/// Only the largest bodies of trapped air are pockets, and none of fewer cells than this.
CONSTANT int kMostPockets = 1024;
CONSTANT int kLeastPocketCells = 8;
/// See pockets/blocks.glsl.
CONSTANT int kAirWords = 4;

CONSTANT int kMostStressIterations = 1000;

/// How a face takes part in the viscous solve. See viscosity/faces.glsl.
struct StressFace
{
    float trial;     ///< its velocity after a whole substep without stress
    float mass;      ///< 0 unless it is solved for
    float sideDrag;  ///< the mass that the tank's sides stop in a substep
    float solidDrag; ///< the same for a solid
    int solid;
};

/// Forces that vary from place to place.
struct Forces
{
    vec4 spin;         ///< the tank's, in rad/s; w is 1 if it turns at all
    vec4 spinChange;   ///< rad/s²
    vec4 handPlace;    ///< a point of the line that the pointer acts along; w is its reach, or 0
    vec4 handAlong;    ///< w is the rate at which the water takes the hand's velocity, in 1/s
    vec4 handVelocity; ///< w pushes the water away, in m/s²
    vec4 beaches; ///< the length of the end's and its rate at the wall in 1/s, then the same of the sides'
    float wallFriction;
    float unused0;
    float unused1;
    float unused2;
};

/// Kinds of side that the tank has.
CONSTANT int kWallSide = 0;
/// One of the two broad sides of a slice, which stands for more of the same flow. It never lets go of the
/// water.
CONSTANT int kMirrorSide = 1;
/// The near end, as a wall that water comes out of.
CONSTANT int kInletSide = 2;
/// The far end or the top, where the pressure is given and the water leaves.
CONSTANT int kOpenSide = 3;
/// A tank of up to this many cells across z is a slice.
CONSTANT int kMostSliceCells = 4;

/// A face in the near end or the far one.
struct EndFace
{
    float open;  ///< its area
    float share; ///< of its whole area that is open
    float fill;  ///< of its cell
    float speed; ///< m/s, into the tank
};

/// What a solve is for.
CONSTANT int kClosingSolve = 0;  ///< it ends a substep
CONSTANT int kRepeatedSolve = 1; ///< the same once more, from the past that is there
CONSTANT int kWeighingSolve = 2; ///< at the start: the pressure that the forces alone cause
CONSTANT int kJoltSolve = 3;     ///< at the start: the impulse that makes the given flow a possible one

/// What only some tanks have. Their kernels are compiled for it, so that the others pay nothing.
CONSTANT uint kThinWalls = 1;
CONSTANT uint kOddSize = 2; ///< no whole number of cells: the last along an axis is from 0.5 to 1.5 wide
CONSTANT uint kDrains = 4;
CONSTANT uint kFreeBodies = 8;
CONSTANT uint kPrisms = 16;
CONSTANT uint kOpenSides = 32;

/// A face's share of open space is a byte, in which this stands for all of it. Beside a thin wall or a far
/// side, a face may stand for more than its own area.
FUNCTION uint fullyOpenWith(uint features)
{
    return (features & (kThinWalls | kOddSize)) != 0 ? 112 : 255;
}

/// What the CPU tells the kernels.
struct Params
{
    Grid levels[kMaxLevels];
    vec3 size; ///< of the tank
    uint features;
    ivec4 tiles;         ///< along each axis; w is their number
    vec4 gravity;        ///< m/s², with the tank's own acceleration
    ivec4 up;            ///< the axis nearest to the opposite of gravity; w is its number
    ivec4 sides[2];      ///< the kind of the low one along each axis, and of the high one
    ivec4 firstCutBlock; ///< of the box in which solids have moved
    ivec4 cutBlocks;
    Forces forces;
    int solidCount;
    int bodyCount;
    int hasForces;     ///< whether Forces does anything
    float solidTravel; ///< the furthest that any part of a solid moves in this substep
    float solidSpeed;  ///< m/s, of the fastest part of any solid or jet
    uint emittedCount;
    uint emittedStart;
    float lastDt;      ///< s, of the substep before
    float impulseUnit; ///< m/s, that a collision's impulse is counted in; 0 if nothing wants it
    int levelCount;
    int firstSmallLevel;
    int solveKind;
    int listEveryBlock; ///< the plain path doesn't skip the air
    float dt;           ///< s
    float cellSize;     ///< m
    float flipBlend;
    float volumeGain;
    float weightUnit;    ///< the fixed-point value of a weight of 1
    float fullWeight;    ///< the fixed-point weight of a full cell
    float knownTopSpeed; ///< m/s, for a scatter that follows no gather
    float jitter;        ///< cells
    float tolerance;
    int maxIterations;
    uint seed;
    float vapourPressure; ///< negative, as it is below the air's
    int firstCounted;     ///< the bearer from which on loads are wanted; 0 if a probe wants any
    int patchCount;
    float inletSpeed;  ///< m/s
    float outletLevel; ///< of the water beyond the far end
    float gaugeX;      ///< where the wave paddle feels the surface
    float stillLevel;  ///< there
    int eliminatesRed; ///< the pressure is solved for in the reduced form
    float airPressure; ///< absolute; 0 if no air is trapped in this solve
    float tension;     ///< the jump in pressure at a curvature of one over a cell; 0 if it is left out
    float wetting;     ///< the cosine of the contact angle
    int hasStress;     ///< whether this solve has viscosity or the wall law
    float diffusion;   ///< ν·dt/Δx²
    float roughness;   ///< cells
    int stressLevels;  ///< the coarse ones that the viscous solve takes
    /// m/s. Kinetic energy is summed as a share of that at Tally::topSpeed plus this, which a kick may add.
    float kickedSpeed;
    int expectsPockets; ///< or else their kernels are left out, and the substep waits if it finds one
    int unused0;
    int unused1;
    int unused2;
};

/// A solve keeps the residuals of this many iterations, for the profiler.
CONSTANT int kKeptResiduals = 1024;

/// The scalars of one solve by conjugate gradients.
struct Solve
{
    uint pending; ///< it needs more iterations
    uint coldStart;
    int iterations;
    uint finishedGroups;
    float rhsSquared;
    float residualSquared;
    float trueResidualSquared;
    float residualDotZ;
    float alpha;
    float beta;
    float residualsSquared[kKeptResiduals]; ///< from its start
};

/// The values of a block in `nearness`. One that the water has just left is listed once more, so that every
/// field there returns to air.
CONSTANT uint kFarBlock = 0;
CONSTANT uint kJustLeftBlock = 1;
CONSTANT uint kNearBlock = 2;

/// The values of a block in `keepsPage`, or 0 if it held only the atmosphere when it was last listed.
CONSTANT uint kHoldsOtherThanAir = 1;
CONSTANT uint kHoldsVapour = 2; ///< it stays listed, as that draws on walls and gives way to air

/// Indices of State::listSizes.
CONSTANT int kOccupiedTiles = 0;
CONSTANT int kNearBlocks = 1; ///< the blocks that particles reach
CONSTANT int kFoamingBlocks = 2;
CONSTANT int kFreshBlocks = 3; ///< that wait for a page
CONSTANT int kFreePages = 4;
CONSTANT int kLinkedCells = 5;  ///< of liquid, that touch a pocket
CONSTANT int kEdgeCells = 6;    ///< see pressure/faces.glsl
CONSTANT int kLiquidBlocks = 7; ///< plus the level

/// What a substep may have to wait for, until the next frame.
CONSTANT uint kMoreIterations = 1;
CONSTANT uint kPagesForWater = 2;
CONSTANT uint kTrappedAir = 3; ///< its pages, or the kernels of a pocket that was not expected

/// The counters that live on the GPU. The CPU reads them after each frame.
struct State
{
    uint awaited;       ///< unless it is 0, the kernels that come after do nothing
    uint openedPages;   ///< all further ones have never been used
    uint particleCount; ///< entries in use in the particle streams
    uint movedCount;    ///< the same for the streams that the sort reads
    uint pocketCount;
    uint finishedGroups; ///< see last_group.glsl
    int lastLevel;       ///< of the multigrid, as far as the water has any use for it
    uint listSizes[kLiquidBlocks + kMaxLevels];
};

/// A cell stands for no more than this many cells of space. The volume is summed as a share of it.
CONSTANT float kMostCellVolume = 8.0f;

/// Indices of Tally::sums.
CONSTANT int kPositionSum = 0; ///< plus the axis
CONSTANT int kEnergySum = 3;
CONSTANT int kParticleSum = 4;
CONSTANT int kVolumeSum = 5;
CONSTANT int kHashSum = 6; ///< two of them
CONSTANT int kSums = 8;

/// What one substep adds up, from zero.
struct Tally
{
    uvec2 sums[kSums];  ///< 64 bits each, the low word first
    uint topSpeed;      ///< a float's bits, which order as the speeds do
    uint gatheredSpeed; ///< the same before any collision
    uint bulkSpeed;     ///< the same at the centres of liquid cells, which leaves out spray
    int paddleRise;     ///< of the surface at the paddle's gauge, in cells times kRiseUnit
    uint leftByEnd;     ///< particles
    uint leftByTop;
    uint liquidCells;
    uint overflowed;
    uint presentTopSpeed; ///< the same as topSpeed, after the closing kick
    uint topRise;         ///< of the pressure in a corner under a roof, as a float's bits
    uint hasCorner;       ///< the water fills such a corner, as any that is sealed does
    uint airSetCount;     ///< of those that reach no vent within their own block
    uint hasVent;         ///< some air reaches one
    uint hasTrappedAir;
    uint pocketSwing; ///< the most that the pressure of a pocket has changed smoothly, as a float's bits
};

CONSTANT float kRiseUnit = 131072.0f;

/// How a probe is sampled, in the w of its place.
CONSTANT int kHeightProbe = 0;
CONSTANT int kPressureProbe = 1;
CONSTANT int kVelocityProbe = 3;
CONSTANT int kElevationProbe = 6;
CONSTANT int kDischargeProbe = 7;
CONSTANT int kVolumeProbe = 8;
CONSTANT int kRunupProbe = 9;
/// A run-up is counted in cells times this, in the bits of kBelowRank.
CONSTANT float kRunupUnit = 1024.0f;
CONSTANT uint kBelowRank = 0xffffffu;

/// What bears a load. The solids follow in their order.
CONSTANT int kWaterItself = 0; ///< which has what the kicks give it, less gravity and the like
CONSTANT int kFirstSide = 1;   ///< the low and the high one of each axis in turn
CONSTANT int kFirstSolid = 7;

/// A part of the load on one of those. Each is summed by up to kLoadGroups groups, and the CPU adds up their
/// parts.
struct Load
{
    vec4 forces[2]; ///< in the closing kick, and in the next opening one
    vec4 moments[2];
};
CONSTANT int kLoadGroups = 128;

/// Each bearer has this many sums in `impulses`: a force's three, a moment's, and the particles that it has
/// stopped.
CONSTANT int kImpulseSums = 7;
CONSTANT int kCollidingSum = 6;
CONSTANT float kCollidingUnit = 256.0f;

/// And six in `shears`, which count an impulse in cells of water times cells a substep, times this.
CONSTANT float kShearUnit = 68719476736.0f;

#ifdef __cplusplus
static_assert(sizeof(Grid) == 64 && sizeof(Params) == 64 * kMaxLevels + 416, "std140 pads these to 16 bytes");
static_assert(sizeof(Position) == 16 && sizeof(SeedCell) == 16);
} // namespace meniscus::tank
#endif

#undef CONSTANT
#undef FUNCTION
#undef PRECISE
#endif
