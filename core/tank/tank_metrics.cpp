#include "core/tank/tank_metrics.h"

namespace meniscus::tank {
namespace {

struct TotalColumn
{
    Metric metric;
    double Totals::* value;
};

const std::vector<TotalColumn>& totalColumns()
{
    static const std::vector<TotalColumn> columns{
        {{"particles", "Particles", "", true}, &Totals::particles},
        {{"liquid_cells", "Liquid cells", ""}, &Totals::liquidCells},
        {{"volume_m3", "Volume", "m³"}, &Totals::volume},
        {{"center_x_m", "Centre of mass, x", "m"}, &Totals::centerX},
        {{"center_y_m", "Centre of mass, y", "m"}, &Totals::centerY},
        {{"center_z_m", "Centre of mass, z", "m"}, &Totals::centerZ},
        {{"max_speed_m_s", "Top speed", "m/s"}, &Totals::topSpeed},
        {{"kinetic_energy_j", "Kinetic energy", "J"}, &Totals::kineticEnergy},
        {{"potential_energy_j", "Potential energy", "J"}, &Totals::potentialEnergy},
        {{"substeps", "Substeps", ""}, &Totals::substeps},
        {{"pressure_iterations", "Pressure iterations", ""}, &Totals::iterations},
        {{"pressure_residual", "Pressure residual", ""}, &Totals::residual},
        {{"pressure_true_residual", "True pressure residual", ""}, &Totals::trueResidual},
    };
    return columns;
}

} // namespace

std::vector<Metric> tankMetrics(const TankScene& scene, bool isOpen)
{
    std::vector<Metric> columns;
    std::ranges::transform(totalColumns(), std::back_inserter(columns), &TotalColumn::metric);
    if (isOpen)
        columns.insert(columns.end(), {{"entered_m3", "Entered by the inlet", "m³"},
                                       {"left_m3", "Left by the far end", "m³"},
                                       {"spilled_m3", "Left by the top", "m³"}});
    for (const Probe& probe : scene.probes)
        std::ranges::copy(probe.columns(), std::back_inserter(columns));
    for (const FreeBody& body : scene.bodies) {
        const auto add = [&](const QString& key, const QString& label, const char* unit,
                             const char* quantity) {
            for (const QChar axis : QString("xyz"))
                columns.push_back({body.name + key.arg(axis), "Body " + body.name + label.arg(axis), unit,
                                   false, quantity});
        };
        add("_%1_m", ", %1", "m", "Position");
        add("_%1_m_s", ", velocity %1", "m/s", "Velocity");
        add("_r%1_deg", ", turn %1", "°", "Turn");
    }
    for (const Line& line : scene.lines)
        columns.push_back({line.name + "_n", "Line " + line.name, "N", false, "Tension"});
    return columns;
}

std::vector<double> tankRow(const Totals& totals, const std::vector<Probe>& probes,
                            const std::vector<ProbeSample>& samples)
{
    std::vector<double> row;
    for (const TotalColumn& column : totalColumns())
        row.push_back(totals.*column.value);
    if (totals.passed)
        row.insert(row.end(), totals.passed->begin(), totals.passed->end());
    for (size_t i = 0; i < probes.size(); ++i) {
        const glm::dvec3 reading = probes[i].kind->read(samples[i]);
        for (int component = 0; component < probes[i].kind->components; ++component)
            row.push_back(reading[component]);
    }
    return row;
}

} // namespace meniscus::tank
