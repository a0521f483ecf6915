#include "core/tank/quantities.h"

#include "shaders/tank/draw/inspection.h"

#include <algorithm>

namespace meniscus::tank {
namespace {

constexpr Quantity kQuantities[] = {
    {kShowsSpeed, "speed", "Speed", "m/s", Range::Speed},
    {kShowsVelocity, "velocity_x", "Velocity x", "m/s", Range::Velocity},
    {kShowsVelocity + 1, "velocity_y", "Velocity y", "m/s", Range::Velocity},
    {kShowsVelocity + 2, "velocity_z", "Velocity z", "m/s", Range::Velocity},
    {kShowsPressure, "pressure", "Pressure", "Pa", Range::Pressure},
    {kShowsDynamicPressure, "dynamic_pressure", "Pressure less hydrostatic", "Pa", Range::DynamicPressure},
    {kShowsVorticity, "vorticity", "Vorticity", "1/s", Range::Vorticity},
    {kShowsCurl, "vorticity_x", "Vorticity x", "1/s", Range::Curl},
    {kShowsCurl + 1, "vorticity_y", "Vorticity y", "1/s", Range::Curl},
    {kShowsCurl + 2, "vorticity_z", "Vorticity z", "1/s", Range::Curl},
    {kShowsDivergence, "divergence", "Divergence", "1/s", Range::Divergence},
    {kShowsDensity, "density", "Density", "kg/m³", Range::Density},
    {kShowsCellType, "cell_type", "Cell", "0 air, 1 liquid, 2 solid", Range::CellType},
    {kShowsStart, "start_x", "Starting x", "m", Range::Start},
    {kShowsStart + 1, "start_y", "Starting y", "m", Range::Start},
    {kShowsStart + 2, "start_z", "Starting z", "m", Range::Start},
};

} // namespace

const Quantity& quantityOf(int id)
{
    return *std::ranges::find(kQuantities, id, &Quantity::id);
}

const Quantity* findQuantity(const QString& word)
{
    const auto* found = std::ranges::find(kQuantities, word, &Quantity::word);
    return found == std::end(kQuantities) ? nullptr : found;
}

QStringList flowQuantities()
{
    QStringList words;
    for (int id = 0; id < kShowsDivergence; ++id)
        words.append(quantityOf(id).word);
    return words;
}

} // namespace meniscus::tank
