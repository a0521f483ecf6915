#include "app/bench_report.h"

#include "app/console.h"
#include "core/preset/json.h"
#include "core/preset/json_records.h"
#include "core/text.h"

namespace meniscus::app {
namespace {

using gpu::BenchResult;

constexpr auto kAbsent = "-";

QString decimals(double number, int count)
{
    return QString::number(number, 'f', count);
}

QString scientific(double number)
{
    return QString::number(number, 'e', 1);
}

QStringList passNames(const std::vector<BenchResult>& results)
{
    QStringList names;
    for (const BenchResult& result : results)
        for (const PassCost& cost : result.passes.list())
            names.append(cost.pass.name);
    names.removeDuplicates();
    return names;
}

QStringList extraKeys(const std::vector<BenchResult>& results)
{
    QStringList keys;
    for (const BenchResult& result : results)
        keys += result.extras.keys();
    keys.removeDuplicates();
    return keys;
}

} // namespace

QString BenchReport::asJson() const
{
    Json list = Json::array();
    for (const BenchResult& result : results) {
        Json passes = Json::object();
        for (const PassCost& cost : result.passes.list())
            passes[cost.pass.name.toStdString()] = cost.ms;
        Json entry{{"case", toJson(caseName)},
                   {"path", toJson(result.path)},
                   {"device", toJson(device)},
                   {"particles", toJson(result.particles)},
                   {"liquid_cells", toJson(result.liquidCells)},
                   {"step_ms", result.stepMs},
                   {"passes_ms", passes},
                   {"pressure_iterations", result.pressureIterations},
                   {"pressure_residual", result.pressureResidual},
                   {"pressure_true_residual", result.pressureTrueResidual},
                   {"gpu_bytes", toJson(result.gpuBytes)},
                   {"startup_s", launchSeconds + result.setUpSeconds}};
        for (const auto& [key, value] : result.extras.asKeyValueRange())
            entry[key.toStdString()] = toJson(value);
        list.push_back(entry);
    }
    return formatJson(list);
}

QString BenchReport::asTable() const
{
    QList<QStringList> rows;
    const auto addRow = [&](const QString& label, const std::function<QString(const BenchResult&)>& cell) {
        QStringList& row = rows.emplace_back(QStringList{label});
        for (const BenchResult& result : results)
            row.append(cell(result));
    };
    // Not every simulation has particles or solves for pressure.
    const auto addIfAny = [&](const char* label, double BenchResult::* figure, QString (*format)(double)) {
        if (std::ranges::any_of(results, [&](const BenchResult& r) { return r.*figure != 0; }))
            addRow(label, [&](const BenchResult& r) { return format(r.*figure); });
    };

    addRow("Path", [](const BenchResult& r) { return r.path; });
    addRow("Step, ms", [](const BenchResult& r) { return decimals(r.stepMs, 3); });
    for (const QString& pass : passNames(results))
        addRow("  " + pass, [&](const BenchResult& r) {
            return r.passes.ms(pass) > 0 ? decimals(r.passes.ms(pass), 3) : kAbsent;
        });
    addIfAny("Particles", &BenchResult::particles, groupedNumber);
    addIfAny("Liquid cells", &BenchResult::liquidCells, groupedNumber);
    addIfAny("Pressure iterations", &BenchResult::pressureIterations,
             [](double n) { return decimals(n, 1); });
    addIfAny("Pressure residual", &BenchResult::pressureResidual, scientific);
    addIfAny("True residual", &BenchResult::pressureTrueResidual, scientific);
    addIfAny("GPU memory", &BenchResult::gpuBytes, [](double bytes) { return dataSize(bytes); });
    addRow("Start-up, s", [&](const BenchResult& r) { return decimals(launchSeconds + r.setUpSeconds, 2); });
    for (const QString& key : extraKeys(results))
        addRow(key, [&](const BenchResult& r) {
            return r.extras.contains(key) ? QString::number(r.extras[key], 'g', 4) : kAbsent;
        });
    return QString("Case %1 on %2\n\n%3").arg(caseName, device, formatTable(rows));
}

QString WindowReport::asJson() const
{
    Json report{{"case", toJson(caseName)},
                {"device", toJson(device)},
                {"screen", toJson(screen)},
                {"width", times.viewport.width()},
                {"height", times.viewport.height()},
                {"states_per_s", times.statesPerSecond},
                {"real_time_ratio", times.realTimeRatio},
                {"longest_absence_ms", times.longestAbsenceMs},
                {"first_picture_s", times.firstPictureSeconds},
                {"longest_absence_at_start_ms", times.longestAbsenceAtStartMs}};
    if (const std::vector<double>& rewinds = times.rewindSeconds; !rewinds.empty()) {
        report["median_rewind_s"] = rewinds[rewinds.size() / 2];
        report["slowest_rewind_s"] = rewinds.back();
    }
    return QString::fromUtf8(formatJson(report)).trimmed();
}

QString WindowReport::asTable() const
{
    const std::vector<double>& rewinds = times.rewindSeconds;
    const QString ofRewinds = rewinds.empty()
                                  ? QString()
                                  : QString("\nAnother moment after:     %1 s (median), and at most %2 s")
                                        .arg(rewinds[rewinds.size() / 2], 0, 'f', 2)
                                        .arg(rewinds.back(), 0, 'f', 2);
    return QString("Case %1 on %2, in a viewport of %3×%4 pixels (%5)\n")
               .arg(caseName, device, QString::number(times.viewport.width()),
                    QString::number(times.viewport.height()), screen) +
           QString("New states a second:      %1\n"
                   "Simulated over real time: %2\n"
                   "Event loop away at most:  %3 ms\n"
                   "First picture after:      %4 s, and away at most %5 ms until then")
               .arg(times.statesPerSecond, 0, 'f', 1)
               .arg(times.realTimeRatio, 0, 'g', 3)
               .arg(times.longestAbsenceMs, 0, 'f', 0)
               .arg(times.firstPictureSeconds, 0, 'f', 1)
               .arg(times.longestAbsenceAtStartMs, 0, 'f', 0) +
           ofRewinds;
}

} // namespace meniscus::app
