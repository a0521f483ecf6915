// What the kernels that draw the particles and the grid are told. C++ and GLSL both include this file.
#ifndef MENISCUS_TANK_INSPECTION_H
#define MENISCUS_TANK_INSPECTION_H

#include "../layout.h"

#ifdef __cplusplus
namespace meniscus::tank {
#endif

/// The quantities that colour a particle or a cell.
const int kShowsSpeed = 0;
const int kShowsPressure = 1;
const int kShowsVorticity = 2;
const int kShowsDivergence = 3;
const int kShowsDensity = 4;
const int kShowsCellType = 5;
const int kShowsStart = 6; ///< plus the axis

const int kAirCell = 0;
const int kLiquidCell = 1;
const int kSolidCell = 2;

/// As in InspectionLook::Voxels.
const int kNoVoxels = 0;
const int kAllVoxels = 2;

const int kMostRampColors = 9;

/// A pixel that no particle covers.
const uint kUncovered = 0xffffffffu;

struct InspectionParams
{
    vec4 ramp[kMostRampColors]; ///< not linear, as the colour bar blends them
    vec4 pointer;               ///< x and y, in traced pixels
    int rampColors;
    int quantity;
    float low; ///< of the scale, in SI units
    float high;
    float restDensity; ///< kg/m³
    float radius;      ///< of a particle
    float hiddenDepth; ///< how much water hides a particle
    float occlusion;
    uint seededCount; ///< later ids have no start
    int sliceAxis;
    float sliceAt;
    int voxels;
    int arrowSpacing; ///< or 0 for none
    float arrowSpeed; ///< m/s, of the longest arrow
    float unused0;
    float unused1;
};

/// The cell under the pointer.
struct CellReading
{
    ivec4 cell; ///< w is its type, or -1 if there is none
    float value;
    int hasValue;
    int unused0;
    int unused1;
};

#ifdef __cplusplus
static_assert(sizeof(InspectionParams) == 224 && sizeof(CellReading) == 32);
} // namespace meniscus::tank
#endif

#endif
