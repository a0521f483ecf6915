#include "core/tank/liquids.h"

#include "core/tank/liquid_terms.h"
#include "core/text.h"

#include <glm/geometric.hpp>

namespace meniscus::tank {
namespace {

struct FlowScales
{
    double length = 0;
    double speed = 0;
};

/// The height of the tallest liquid or the width of a nozzle, and the fastest of all that is given to move.
/// That includes a long wave in such a depth.
FlowScales scalesOf(const Setup& setup)
{
    FlowScales scales;
    for (const Liquid& liquid : setup.scene.liquid) {
        const Box box = bounds(liquid.shape);
        scales.length =
            std::max(scales.length, std::min(box.max.y, setup.extent().y) - std::max(box.min.y, 0.0));
        scales.speed = std::max(scales.speed, glm::length(liquid.velocity));
    }
    for (const Opening& inflow : setup.scene.inflows) {
        scales.length =
            std::max(scales.length, 2 * std::min(inflow.shape.halfSize.x, inflow.shape.halfSize.z));
        scales.speed = std::max(scales.speed, glm::length(inflow.velocity));
    }
    const Settings& settings = setup.settings;
    scales.length = scales.length > 0 ? scales.length : setup.extent().y;
    scales.speed = std::max({scales.speed, std::sqrt(glm::length(settings.gravity) * scales.length),
                             std::sqrt(settings.surfaceTension / (settings.density * scales.length))});
    return scales;
}

QString ratioText(double over, double under)
{
    const double ratio = roundedToDigits(under > 0 ? over / under : 0, 2);
    return under == 0 ? "∞" : ratio >= 1000 ? groupedNumber(ratio) : exactNumber(ratio);
}

/// Of a term that acts under `most`, and is resolved under `resolved`.
QString verdict(double number, double resolved, double most)
{
    return number < resolved ? "is resolved" : number < most ? "acts, but needs finer cells" : "can't matter";
}

} // namespace

KnobMenu liquidMenu()
{
    // At 20 °C, and on a surface that the liquid neither wets nor shuns, but for mercury.
    const auto liquid = [](const char* name, double density, double viscosity, double tension, double angle) {
        return KnobMenu::Entry{name,
                               {{"physics.density", density},
                                {"physics.viscosity", viscosity},
                                {"physics.surface_tension", tension},
                                {"physics.contact_angle", angle}}};
    };
    return {"Liquid",
            {liquid("Water", 1000, 0.001, 0.0728, 90), liquid("Sea water", 1025, 0.00108, 0.0735, 90),
             liquid("Oil", 915, 0.08, 0.032, 90), liquid("Glycerine", 1261, 1.41, 0.0634, 90),
             liquid("Honey", 1420, 10, 0.06, 90), liquid("Mercury", 13546, 0.00155, 0.485, 140)},
            {"physics.contact_angle"}};
}

QString liquidSummary(const Setup& setup)
{
    // A boundary layer is then a cell thick after twenty cells of flow, and a meniscus two cells wide.
    constexpr double kResolvedReynolds = 20, kResolvedBond = 0.25;
    const Settings& settings = setup.settings;
    const LiquidTerms terms(settings);
    const auto [length, speed] = scalesOf(setup);
    const double inertia = settings.density * length;
    return QString("Over %1 m at %2 m/s, the Reynolds number is %3, Weber's %4 and Bond's %5. On this grid, "
                   "viscosity %6, and surface tension %7.")
        .arg(roughNumber(length), roughNumber(speed), ratioText(inertia * speed, settings.viscosity),
             ratioText(inertia * speed * speed, settings.surfaceTension),
             ratioText(inertia * length * glm::length(settings.gravity), settings.surfaceTension),
             verdict(terms.cellReynolds, kResolvedReynolds, kMostCellReynolds),
             verdict(terms.cellBond, kResolvedBond, kMostCellBond));
}

} // namespace meniscus::tank
