#include "core/tank/front.h"

#include <cmath>

namespace meniscus::tank {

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
        // The blur falls off as a parabola, whose root is straight.
        const double last = std::sqrt(double(density[x]));
        front = double(x) + 0.5 +
                (atWall ? 0.5 : (last - std::sqrt(kWetDensity)) / (last - std::sqrt(double(density[x + 1]))));
    }
    return front;
}

} // namespace meniscus::tank
