// The knobs of the views that show what the solver is doing: the particles and the grid.
#pragma once

#include "core/model/knob_table.h"

namespace meniscus::tank {

struct InspectionLook
{
    enum class Tint { Speed, Pressure, Vorticity, StartX, StartY, StartZ };
    enum class Slice { Pressure, Speed, Divergence, Density, CellType };
    enum class Axis { X, Y, Z };
    enum class Voxels { None, Behind, All };

    Tint tint;
    double particleSize;
    double occlusion;

    Slice slice;
    Axis sliceAxis;
    double sliceAt;
    bool arrows;
    int arrowSpacing; ///< cells; zero is automatic
    Voxels voxels;

    /// In SI units; zero is automatic.
    double speedRange;
    double pressureRange;
    double vorticityRange;
    double divergenceRange;
};

const KnobTable<InspectionLook>& inspectionKnobs();

} // namespace meniscus::tank
