// What each kind of export takes from a simulation on a device.
#pragma once

#include "core/export/exporter.h"
#include "gpu/module.h"

class QImage;

namespace meniscus::gpu {

bool canExport(const Module& module, const Preset& preset, const ExportKind& kind);

/// Throws unless it can. The module and the simulation must outlive the series. `draw` gives a picture of the
/// current state.
ExportSeries exportSeries(const ExportKind& kind, const Module& module, const Preset& preset,
                          const Simulation& simulation, const std::function<QImage()>& draw);

} // namespace meniscus::gpu
