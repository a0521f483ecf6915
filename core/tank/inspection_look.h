// The knobs of what shows the flow: the particles, the slice and the streamlines.
#pragma once

#include "core/model/knob_table.h"

namespace meniscus::tank {

struct InspectionLook
{
    enum class Axis { X, Y, Z };
    enum class Voxels { None, Behind, All };

    QString tint; ///< the word of a Quantity, as are `slice` and `streamlineTint`
    double particleSize;
    double occlusion;

    QString slice;
    Axis sliceAxis;
    double sliceAt;
    bool arrows;
    int arrowSpacing; ///< cells; zero is automatic
    Voxels voxels;

    QString streamlineTint;
    int streamlineSeeds;     ///< zero is automatic
    double streamlineLength; ///< m; zero is automatic
    double streamlineWidth;  ///< pixels
};

inline constexpr auto kSlicePosition = "slice.position";

const KnobTable<InspectionLook>& inspectionKnobs();

} // namespace meniscus::tank
