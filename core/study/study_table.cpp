#include "core/study/study_table.h"

#include "core/error.h"
#include "core/files.h"
#include "core/model/preset_keys.h"
#include "core/preset/json_records.h"
#include "core/preset/preset_file.h"
#include "core/run/run_analysis.h"
#include "core/run/run_columns.h"
#include "core/run/run_folder.h"
#include "core/run/run_record.h"
#include "core/study/wave_response.h"
#include "core/table/csv_rows.h"
#include "core/text.h"

#include <QRegularExpression>

#include <cmath>

namespace meniscus {
namespace {

using Role = StudyColumn::Role;

void findCaseFolder(StudyCase& row, const QString& study)
{
    const QString path = QDir::cleanPath(QDir(study).filePath(row.name));
    const QString real = QFileInfo(path).canonicalFilePath();
    const QString inside = study.endsWith('/') ? study : study + '/';
    if (!(real.isEmpty() ? path : real).startsWith(inside))
        row.problem = "Its folder is not within the study's, so it is not opened.";
    else if (QFileInfo(real).isDir())
        row.folder = real;
    else if (row.isFinished())
        row.problem = "Its folder is missing. Copy it too, for its curves and its preset.";
}

void followCase(StudyCase& row, const RunRecord& record)
{
    row.progress = row.isFinished() ? 1 : 0;
    if (!row.isFinished() && record.plannedSteps > 0)
        row.progress = std::clamp(double(record.steps) / double(record.plannedSteps), 0.0, 1.0);
    if (row.status == "failed" && row.problem.isEmpty())
        row.problem = record.error;
}

/// Knobs stand before the step's cost, and their keys have a dot.
void assignRoles(StudyTable& table)
{
    const size_t firstResult = table.find(StudyTable::kStepCost).value_or(table.columns.size());
    for (size_t i = 0; i < table.columns.size(); ++i) {
        StudyColumn& column = table.columns[i];
        if (i < firstResult && column.key.contains('.'))
            column = {column.key, column.key, {}, Role::Knob};
        else if (QStringList{"device", StudyTable::kSharedGpu, "note"}.contains(column.key))
            column.role = Role::Detail;
    }
    QSet<QString> keys;
    for (const StudyColumn& column : table.columns)
        keys.insert(column.key);
    for (StudyColumn& column : table.columns)
        if (column.role == Role::Result && RunAnalysis::figures().contains(column.key.section('_', -1)) &&
            keys.contains(column.key.section('_', 0, -2)))
            column.role = Role::Figure;
}

void readSummaryRows(StudyTable& table, const QString& text)
{
    CsvRows rows(text, ',');
    const auto cellsOf = [](const CsvRow& row) {
        QStringList cells;
        std::ranges::transform(row.cells, std::back_inserter(cells), unguardedCell);
        return cells;
    };
    CsvRow row;
    const QStringList keys = rows.next(row) ? cellsOf(row) : QStringList();
    if (keys.mid(0, 2) != QStringList{"run", "status"})
        throw badInput("doesn't begin with the columns \"run\" and \"status\". Copy it again.");
    for (const QString& key : keys.mid(2))
        table.columns.push_back(resultColumn(key));
    QStringList damaged;
    while (table.cases.size() < StudyTable::kMaxCases && rows.next(row)) {
        const QStringList cells = cellsOf(row);
        if (cells.size() != keys.size()) {
            damaged.append(QString::number(row.line));
            continue;
        }
        StudyCase& added = table.cases.emplace_back();
        added.name = cells[0];
        added.status = cells[1];
        added.cells = cells.mid(2);
        added.problem = cells.value(keys.indexOf("note"));
        findCaseFolder(added, table.folder);
        const bool needsRecord = !added.isFinished() && !added.folder.isEmpty();
        followCase(added, (needsRecord ? readRunRecord(added.folder) : std::nullopt).value_or(RunRecord()));
    }
    if (!damaged.isEmpty())
        table.doubts.append(QString("summary.csv is damaged at line %1%2, and those cases are left out.")
                                .arg(damaged.mid(0, 5).join(", "), damaged.size() > 5 ? " and more" : ""));
    else if (!text.endsWith('\n'))
        table.doubts.append("The last line of summary.csv may be cut short.");
    if (rows.next(row))
        table.doubts.append("Only the first " + groupedNumber(StudyTable::kMaxCases) + " cases are shown.");
    assignRoles(table);
}

/// A run's knobs and results, as its row of a summary would have them.
struct LoneRun
{
    QMap<QString, QString> knobs;
    QStringList resultKeys;
    QMap<QString, QString> results;
};

LoneRun readLoneRun(const QString& folder, QStringList& doubts)
{
    LoneRun run;
    const Json knobs =
        memberOf(objectInFile(QDir(folder).filePath(RunFolder::kPreset), kMaxPresetBytes), "knobs");
    for (const auto& knob : knobs.items())
        run.knobs[QString::fromStdString(knob.key())] = toText(toValue(knob.value()));
    const auto add = [&](const QString& key, double value) {
        run.resultKeys.append(key);
        run.results[key] = std::isfinite(value) ? exactNumber(value) : QString();
    };
    const auto read = [&](const char* name) {
        try {
            return readRunColumns(QDir(folder).filePath(name));
        } catch (const Error& error) {
            doubts.append(error.message());
            return RunColumns();
        }
    };
    add(StudyTable::kStepCost, read(RunFolder::kProfile).settledMean("total_ms"));
    const RunColumns metrics = read(RunFolder::kMetrics);
    for (const QString& key : metrics.keys)
        add(key, metrics.of(key).empty() ? NAN : metrics.of(key).back());
    return run;
}

void readRunFolders(StudyTable& table, const QStringList& folders)
{
    std::vector<LoneRun> runs;
    QStringList resultKeys;
    for (const QString& folder : folders)
        resultKeys += runs.emplace_back(readLoneRun(folder, table.doubts)).resultKeys;
    resultKeys.removeDuplicates();
    const auto model = std::ranges::max_element(runs, {}, [](auto& run) { return run.knobs.size(); });
    for (const auto& [key, value] : model->knobs.asKeyValueRange())
        if (std::ranges::any_of(runs, [&](auto& run) { return run.knobs.value(key, value) != value; }))
            table.columns.push_back({key, key, {}, Role::Knob});
    std::ranges::transform(resultKeys, std::back_inserter(table.columns), resultColumn);

    for (qsizetype i = 0; i < folders.size(); ++i) {
        StudyCase& row = table.cases.emplace_back();
        row.name = QFileInfo(folders[i]).fileName();
        row.folder = folders[i];
        const std::optional<RunRecord> record = readRunRecord(row.folder);
        row.status = record ? record->statusName() : "unknown";
        if (!record)
            row.problem = "Its run.json is missing or damaged.";
        for (const StudyColumn& column : table.columns)
            row.cells.append((column.role == Role::Knob ? runs[i].knobs : runs[i].results).value(column.key));
        followCase(row, record.value_or(RunRecord()));
    }
}

QStringList runFoldersIn(const QDir& folder)
{
    const auto isRun = [](const QDir& dir) {
        return dir.exists(RunFolder::kRecord) || dir.exists(RunFolder::kMetrics);
    };
    if (isRun(folder))
        return {folder.path()};
    QStringList folders;
    for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
        if (isRun(folder.filePath(name)))
            folders.append(folder.filePath(name));
    return folders;
}

/// A column is a body's, a line's or a probe's if its key is that item's name with one of its endings.
void labelResult(StudyColumn& column, const Json& scene)
{
    static const std::array kinds{
        std::tuple("bodies", "Body ", QRegularExpression("^_r?[xyz]_(m|m_s|deg)\\z")),
        std::tuple("lines", "Line ", QRegularExpression("^_n\\z")),
        std::tuple("probes", "Probe ", QRegularExpression("^(_[xyz])?_(m|m_s|pa|n|n_m|m3|m3_s)\\z"))};
    for (const auto& [list, word, ending] : kinds) {
        for (const Json& item : memberOf(scene, list)) {
            const QString name = textIn(memberOf(item, "name"));
            if (!column.key.startsWith(name) || !column.key.sliced(name.size()).contains(ending))
                continue;
            column.label = word + column.key.left(column.label.size());
            column.isProbe = qstrcmp(list, "probes") == 0;
            column.isHeave = qstrcmp(list, "bodies") == 0 && column.key == name + "_y_m";
            return;
        }
    }
}

void labelKnob(StudyColumn& column, const Preset& preset)
{
    try {
        const Knob knob = findKey(preset, column.key);
        column = {column.key, knob.label, knob.unit, Role::Knob};
    } catch (const Error&) {
        return; // the field of a scene item goes by its key
    }
}

/// Takes the study's name, its columns' labels and its waves from one case's preset.
void labelFromPreset(StudyTable& table, const SimulationTypes& types)
{
    Json preset = Json::object();
    const StudyCase* first = nullptr;
    for (size_t i = 0; i < table.cases.size() && preset.empty(); ++i)
        if (first = &table.cases[i]; !first->folder.isEmpty())
            preset = objectInFile(QDir(first->folder).filePath(RunFolder::kPreset), kMaxPresetBytes);
    table.presetName = textIn(memberOf(preset, "name"));
    if (const auto type =
            std::ranges::find(types, textIn(memberOf(preset, "simulation")), &SimulationType::key);
        type != types.end())
        table.type = *type;
    QHash<QString, const StudyColumn*> results;
    for (StudyColumn& column : table.columns) {
        if (column.role == Role::Result) {
            labelResult(column, memberOf(preset, "scene"));
            results[column.key] = &column;
        } else if (const StudyColumn* of = results.value(column.key.section('_', 0, -2));
                   of && column.role == Role::Figure) {
            column = {column.key, of->label + ", " + column.key.section('_', -1), of->unit, Role::Figure};
        } else if (column.role == Role::Knob && table.type) {
            labelKnob(column, defaultPreset(*table.type));
        }
    }
    if (const std::optional<RegularWave> wave = first ? regularWaveOf(table, *first) : std::nullopt)
        for (const size_t knob : table.columnsOf(Role::Knob))
            if (table.columns[knob].unit == "s" && first->number(knob) == wave->period)
                table.period = knob;
}

/// The sweep's, or else that of the first run.
double fromOf(const StudyTable& table)
{
    const Json sweep = objectInFile(QDir(table.folder).filePath(kSweepRecord), kMaxSweepRecordBytes);
    if (const Json& from = memberOf(sweep, "from_s");
        from.is_number() || table.cases.front().folder.isEmpty())
        return numberIn(from);
    return readRunRecord(table.cases.front().folder).value_or(RunRecord()).contents.from.value_or(0);
}

} // namespace

std::optional<double> StudyCase::number(size_t column) const
{
    bool isNumber = false;
    const double value = cells.value(qsizetype(column)).toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

RunColumns StudyCase::read(const char* file, const QStringList& only) const
{
    try {
        return folder.isEmpty() ? RunColumns() : readRunColumns(QDir(folder).filePath(file), only);
    } catch (const Error&) {
        return {};
    }
}

std::optional<size_t> StudyTable::find(const QString& key) const
{
    const auto found = std::ranges::find(columns, key, &StudyColumn::key);
    return found == columns.end() ? std::nullopt : std::optional<size_t>(found - columns.begin());
}

std::vector<size_t> StudyTable::columnsOf(Role role) const
{
    std::vector<size_t> found;
    for (size_t i = 0; i < columns.size(); ++i)
        if (columns[i].role == role)
            found.push_back(i);
    return found;
}

StudyTable readStudy(const QString& folder, const SimulationTypes& types)
{
    StudyTable table;
    table.folder = QFileInfo(folder).canonicalFilePath();
    if (!QFileInfo(table.folder).isDir())
        throw badInput(folder + ": is no folder. Choose the folder of a sweep or of a run.");
    const QDir dir(table.folder);
    if (const QString summary = dir.filePath(StudyTable::kSummary); QFileInfo::exists(summary)) {
        try {
            constexpr qint64 kMaxSummaryBytes = 200'000'000;
            const QByteArray bytes = readPlainFile(summary, kMaxSummaryBytes);
            within(summary, [&] { readSummaryRows(table, csvText(bytes)); });
        } catch (const Error& error) {
            table.doubts.append(error.message());
        }
    }
    if (table.cases.empty()) {
        const QStringList runs = runFoldersIn(dir);
        if (runs.isEmpty())
            throw badInput(table.doubts.value(
                0, folder + ": holds no summary.csv and no run. Choose the folder of a sweep or of a run."));
        table.columns.clear();
        readRunFolders(table, runs);
    }
    labelFromPreset(table, types);
    table.from = fromOf(table);
    return table;
}

StudyColumn resultColumn(const QString& key)
{
    if (key == StudyTable::kStepCost)
        return {key, "Step cost", "ms"};
    if (key == StudyTable::kSharedGpu)
        return {key, "Shared GPU", {}};
    static const QRegularExpression ending("_(m3?_s|(?<=_[xyz]_)n_m|m3|ms|pa|deg|[mnjs])$");
    static const QMap<QString, QString> units{{"m_s", "m/s"}, {"n_m", "N·m"}, {"m3", "m³"},     {"pa", "Pa"},
                                              {"n", "N"},     {"j", "J"},     {"m3_s", "m³/s"}, {"deg", "°"}};
    const QRegularExpressionMatch match = ending.match(key);
    const QString words = key.left(match.capturedStart()).replace('_', ' ');
    return {key, words.left(1).toUpper() + words.mid(1), units.value(match.captured(1), match.captured(1))};
}

} // namespace meniscus
