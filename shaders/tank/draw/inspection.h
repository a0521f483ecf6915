// What the kernels that show the flow are told. C++ and GLSL both include this file.
#ifndef MENISCUS_TANK_INSPECTION_H
#define MENISCUS_TANK_INSPECTION_H

#include "../layout.h"

#ifdef __cplusplus
namespace meniscus::tank {
#endif

/// The quantities that colour a layer. Those before the divergence have a value anywhere in the water.
const int kShowsNothing = -1;
const int kShowsSpeed = 0;
const int kShowsVelocity = 1; ///< plus the axis
const int kShowsPressure = 4;
const int kShowsDynamicPressure = 5;
const int kShowsVorticity = 6;
const int kShowsCurl = 7; ///< plus the axis
const int kShowsDivergence = 10;
const int kShowsDensity = 11;
const int kShowsCellType = 12;
const int kShowsStart = 13; ///< plus the axis

/// The layers that have a colour scale.
const int kOnSlice = 0;
const int kOnParticles = 1;
const int kOnSurface = 2;
const int kOnSolids = 3;
const int kOnStreamlines = 4;
const int kColoredLayers = 5;

const int kAirCell = 0;
const int kLiquidCell = 1;
const int kSolidCell = 2;

/// As in InspectionLook::Voxels.
const int kNoVoxels = 0;
const int kAllVoxels = 2;

const int kMostRampColors = 9;

/// A pixel that no particle or streamline covers.
const uint kUncovered = 0xffffffffu;

/// Stands for a sample out of the water.
const float kNoValue = 3e38f;

/// A streamline has this many points on each side of its seed.
const int kStreamlineSteps = 64;
const int kStreamlinePoints = 2 * kStreamlineSteps + 1;

struct Scale
{
    vec4 ramp[kMostRampColors]; ///< not linear, as the colour bar blends them
    int rampColors;
    int quantity;
    float low; ///< in SI units
    float high;
};

struct InspectionParams
{
    Scale scales[kColoredLayers];
    vec4 keptLow; ///< of the part of the tank that is neither cut away nor in front of the slice
    vec4 keptHigh;
    vec4 pointer;      ///< x and y, in traced pixels
    float restDensity; ///< kg/m³
    float meanHead;    ///< Pa: the mean of the pressure less gravity's part, over the water
    float radius;      ///< of a particle, or 0 for none
    float hiddenDepth; ///< how much water hides a particle
    float occlusion;
    uint seededCount; ///< later ids have no start
    int sliceAxis;
    float sliceAt;
    int voxels;
    int arrowSpacing;      ///< or 0 for none
    float topSpeed;        ///< m/s, of the longest arrow
    float surfaceOpacity;  ///< or 0 for no surface
    int seesThroughSolids; ///< the slice does
    int unused0;
    int unused1;
    int unused2;
};

/// Evenly spaced places, at which a quantity is sampled.
struct SampleLattice
{
    vec4 first;
    vec4 strides[3];
    ivec4 counts; ///< w is the quantity
};

struct StreamlineParams
{
    vec4 seedLow; ///< seeds fill the box between these, or stand on the line from one to the other
    vec4 seedHigh;
    vec4 freedom; ///< 0 along an axis that the lines don't follow
    int seedCount;
    int isRake;
    float stride; ///< from one point to the next
    float radius; ///< in traced pixels
};

/// What lies under the pointer.
struct Reading
{
    vec4 place;
    int layer; ///< or -1 for nothing
    int cellType;
    float value; ///< or kNoValue
    int unused;
};

#ifdef __cplusplus
static_assert(sizeof(InspectionParams) == 160 * kColoredLayers + 112 && sizeof(Reading) == 32);
} // namespace meniscus::tank
#endif

#endif
