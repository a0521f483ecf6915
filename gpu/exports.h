// What each kind of export takes from a simulation on a device.
#pragma once

#include "core/study/exporter.h"
#include "gpu/module.h"

class QImage;

namespace meniscus::gpu {

/// `draw` gives a picture of the current state.
ExportSeries frameSeries(const std::function<QImage()>& draw);

/// Throws if the module's simulations have no surface. The simulation must outlive the series.
ExportSeries surfaceSeries(const Module& module, const Simulation& simulation);

} // namespace meniscus::gpu
