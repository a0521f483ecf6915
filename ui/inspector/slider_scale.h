// Maps a slider's positions to round values of a knob, evenly or by decades.
#pragma once

#include "core/model/knob.h"

namespace meniscus::ui {

constexpr int kSliderSteps = 1000;

/// A value past the slider's range is at its end.
int sliderPosition(const Knob& knob, double value);
double sliderValue(const Knob& knob, int position);

} // namespace meniscus::ui
