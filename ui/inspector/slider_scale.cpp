#include "ui/inspector/slider_scale.h"

#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace meniscus::ui {
namespace {

double warped(const Knob& knob, double value)
{
    return knob.logarithmic ? std::log(value) : value;
}

/// To three significant digits of `scale`. Going through text gives the double nearest to the decimal.
double rounded(double value, double scale)
{
    const double unit = std::pow(10, std::floor(std::log10(scale)) - 2);
    return roundedToDigits(std::round(value / unit) * unit, 12);
}

} // namespace

int sliderPosition(const Knob& knob, double value)
{
    const double low = warped(knob, knob.sliderMin);
    const double span = warped(knob, knob.sliderMax) - low;
    const double along = warped(knob, std::clamp(value, knob.sliderMin, knob.sliderMax)) - low;
    return span > 0 ? int(std::lround(along / span * kSliderSteps)) : 0;
}

double sliderValue(const Knob& knob, int position)
{
    if (position <= 0 || knob.sliderMax <= knob.sliderMin)
        return knob.sliderMin;
    if (position >= kSliderSteps)
        return knob.sliderMax;
    const double along = std::lerp(warped(knob, knob.sliderMin), warped(knob, knob.sliderMax),
                                   double(position) / kSliderSteps);
    const double value = knob.logarithmic ? rounded(std::exp(along), std::exp(along))
                                          : rounded(along, knob.sliderMax - knob.sliderMin);
    return std::clamp(knob.type == Knob::Type::Integer ? std::round(value) : value, knob.sliderMin,
                      knob.sliderMax);
}

} // namespace meniscus::ui
