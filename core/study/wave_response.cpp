#include "core/study/wave_response.h"

#include "core/error.h"
#include "core/preset/preset_file.h"
#include "core/run/run_columns.h"
#include "core/run/run_folder.h"
#include "core/signals/spectrum.h"
#include "core/table/csv_writer.h"

namespace meniscus {

std::optional<RegularWave> regularWaveOf(const StudyTable& table, const StudyCase& row)
{
    if (!table.type || !table.type->regularWave || row.folder.isEmpty())
        return {};
    try {
        return table.type->regularWave(
            loadPreset(QDir(row.folder).filePath(RunFolder::kPreset), {table.type}));
    } catch (const Error&) {
        return {};
    }
}

double responseTo(const RegularWave& wave, std::span<const QPointF> curve)
{
    return harmonicAmplitude(curve, wave.period) / wave.amplitude;
}

QByteArray formatResponses(const StudyTable& table)
{
    const std::vector<size_t> knobs = table.columnsOf(StudyColumn::Role::Knob);
    QStringList head{"run"}, keys;
    for (const size_t knob : knobs)
        head.append(table.columns[knob].key);
    head << "wave_period_s" << "wave_amplitude_m";
    for (const size_t figure : table.columnsOf(StudyColumn::Role::Figure))
        keys.append(table.columns[figure].key.section('_', 0, -2));
    keys.removeDuplicates();
    for (const QString& key : std::as_const(keys))
        head.append(key + "_rao");

    QByteArray csv = csvLine(head);
    for (const StudyCase& row : table.cases) {
        const std::optional<RegularWave> wave = row.isFinished() ? regularWaveOf(table, row) : std::nullopt;
        if (!wave)
            continue;
        QStringList cells{row.name};
        for (const size_t knob : knobs)
            cells.append(row.cells[qsizetype(knob)]);
        cells << numberCell(wave->period) << numberCell(wave->amplitude);
        const RunColumns columns = row.read(RunFolder::kMetrics, QStringList{"time_s"} + keys);
        for (const QString& key : std::as_const(keys)) {
            const QList<QPointF> curve = columns.curve(key, table.from);
            cells.append(numberCell(responseTo(*wave, curve)));
        }
        csv += csvLine(cells);
    }
    return csv;
}

} // namespace meniscus
