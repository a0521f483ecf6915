#include "core/tank/front.h"

#include "shaders/tank/layout.h"

#include <algorithm>
#include <cmath>

namespace meniscus::tank {
namespace {

double endOfWetStretch(std::span<const float> density, size_t last)
{
    // The blur falls off as a parabola, whose root is straight.
    const double root = std::sqrt(double(density[last]));
    const double dries =
        double(last) + 0.5 + (root - std::sqrt(kWetDensity)) / (root - std::sqrt(double(density[last + 1])));
    // It puts that place beyond the water's end, and the further the thicker the water is.
    const size_t behind = std::min<size_t>(last, 2);
    const float thickness = std::ranges::max(density.subspan(last - behind, behind + 1));
    return dries + depthOf(float(kWetDensity) / std::min(thickness, 1.0F));
}

} // namespace

double frontOfWater(std::span<const float> density)
{
    double front = 0;
    double most = 0;
    double water = 0;
    for (size_t x = 0; x < density.size(); ++x) {
        water = density[x] > kWetDensity ? water + density[x] : 0;
        const bool atWall = x + 1 == density.size();
        if (water <= most || (!atWall && density[x + 1] > kWetDensity))
            continue;
        most = water;
        front = atWall ? double(x) + 1 : endOfWetStretch(density, x);
    }
    return front;
}

} // namespace meniscus::tank
