// Tells a vessel or a sheet from a solid that has lost some faces.
#pragma once

#include "core/mesh/mesh.h"

namespace meniscus {

/// Sets the sheets and the lids of a repaired mesh. Returns what it has assumed, if anything, as a sentence
/// without its subject.
QString settleOpenings(Mesh& mesh, TreatAs treatAs);

} // namespace meniscus
