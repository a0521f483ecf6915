#include "core/tank/front.h"

#include "shaders/tank/layout.h"

namespace meniscus::tank {

double frontOfWater(std::span<const float> density)
{
    double front = 0;
    double most = 0;
    double water = 0;
    for (size_t x = 0; x < density.size(); ++x) {
        water = density[x] > kSurfaceDensity ? water + density[x] : 0;
        const bool atWall = x + 1 == density.size();
        if (water <= most || (!atWall && density[x + 1] > kSurfaceDensity))
            continue;
        most = water;
        front =
            double(x) + 0.5 + (atWall ? 0.5 : (density[x] - kSurfaceDensity) / (density[x] - density[x + 1]));
    }
    return front;
}

} // namespace meniscus::tank
