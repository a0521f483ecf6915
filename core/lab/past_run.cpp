#include "core/lab/past_run.h"

#include "core/error.h"
#include "core/model/run_length.h"
#include "core/preset/preset_file.h"
#include "core/run/run_columns.h"
#include "core/run/run_folder.h"

#include <cmath>

namespace meniscus {

QString PastRun::titleBeside(const Preset& other) const
{
    QStringList parts = physicalDifferences(last(), other);
    if (parts.isEmpty() && !journal.edits().isEmpty())
        parts << "edited as it ran";
    if (parts.isEmpty())
        parts << (journal.hasGestures() ? "other gestures" : "same settings");
    return name + ": " + briefList(parts);
}

QString briefList(const QStringList& parts)
{
    constexpr qsizetype kMostNamed = 2;
    const qsizetype rest = parts.size() - kMostNamed;
    return parts.mid(0, kMostNamed).join(", ") + (rest > 0 ? QString(" and %1 more").arg(rest) : "");
}

QStringList physicalDifferences(const Preset& shown, const Preset& other)
{
    QStringList parts;
    for (const Knob* knob : differingKnobs(shown, other))
        if (knob->effect == Knob::Effect::Live || knob->effect == Knob::Effect::Restart)
            parts << knob->label + ' ' + knob->withUnit(shown.knobs[knob->key]);
    if (shown.scene != other.scene)
        parts << kOtherScene;
    return parts;
}

bool namesRunFolder(const QString& nameOrPath)
{
    return QFileInfo(nameOrPath).isDir() && !builtInPresetNames().contains(nameOrPath);
}

PastRun readPastRun(const QString& folder, const SimulationTypes& types)
{
    const QDir dir(folder);
    if (!dir.exists(RunFolder::kPreset))
        throw badInput(
            QString("%1: holds no run, as it has no %2. Give the folder of a run, or of one case of a study.")
                .arg(folder, RunFolder::kPreset));
    PastRun run;
    run.start = loadPreset(dir.absoluteFilePath(RunFolder::kPreset), types);
    run.name = QFileInfo(dir.absolutePath()).fileName();
    const QString path = dir.filePath(RunFolder::kMetrics);
    if (!QFileInfo::exists(path)) // it has not started
        return run;
    const RunColumns table = readRunColumns(path);
    std::vector<const std::vector<double>*> columns;
    for (const QString& key : table.keys) {
        if (key != "step" && key != "time_s") {
            run.metrics.push_back({key, key, {}});
            columns.push_back(&table.of(key));
        }
    }
    const std::vector<double>& steps = table.of("step");
    const std::vector<double>& times = table.of("time_s");
    if (steps.size() != times.size() || (steps.empty() && !columns.empty() && !table.keys.contains("step")))
        throw badInput(path + ": lacks the column step or time_s. Copy it again as the run wrote it.");
    std::vector<double> values(columns.size());
    for (size_t row = 0; row < steps.size(); ++row) {
        const Moment before = run.journal.end();
        const bool isSound =
            steps[row] >= 0 && steps[row] <= RunLength::kMaxSteps && std::isfinite(times[row]);
        if (!isSound || (row > 0 && (steps[row] < double(before.steps + 1) || times[row] <= before.seconds)))
            throw badInput(
                QString("%1: step and time_s do not rise in row %2 of its numbers. Copy it again as "
                        "the run wrote it.")
                    .arg(path, QString::number(row + 1)));
        if (steps[row] >= 1)
            run.journal.addStep({qint64(steps[row]), times[row]}, {});
        std::ranges::transform(columns, values.begin(), [&](const auto* column) { return (*column)[row]; });
        run.history.add(times[row], values);
    }
    return run;
}

void Ghosts::add(PastRun run)
{
    run.isStored = !run.name.isEmpty();
    const auto isRepeated = [&](const Ghost& ghost, bool wholly) {
        return (run.isStored ? ghost->name == run.name : !ghost->isStored) &&
               physicalDifferences(ghost->start, run.start).isEmpty() &&
               (wholly ? ghost->journal.isStartOf(run.journal) : run.journal.isStartOf(ghost->journal));
    };
    if (std::ranges::any_of(m_list, [&](const Ghost& ghost) { return isRepeated(ghost, false); }))
        return;
    std::erase_if(m_list, [&](const Ghost& ghost) { return isRepeated(ghost, true); });
    if (m_list.size() == kMost) {
        const auto lengthOf = [](const Ghost& ghost) { return ghost->journal.end().seconds; };
        const auto shortest = std::ranges::min_element(m_list, {}, lengthOf);
        m_list.erase(lengthOf(*shortest) < lengthOf(m_list.front()) / 4 ? shortest : m_list.begin());
    }
    if (run.name.isEmpty())
        run.name = QString("Run %1").arg(++m_count);
    const QString stem = run.name;
    const auto isTaken = [&](const Ghost& ghost) { return ghost->name == run.name; };
    for (int copy = 2; std::ranges::any_of(m_list, isTaken); ++copy)
        run.name = QString("%1 (%2)").arg(stem, QString::number(copy));
    m_list.push_back(std::make_shared<const PastRun>(std::move(run)));
}

void Ghosts::rename(const Metric& from, const Metric& to)
{
    for (Ghost& ghost : m_list) {
        PastRun renamed = *ghost;
        const auto found = std::ranges::find(renamed.metrics, from.key, &Metric::key);
        if (found == renamed.metrics.end() || std::ranges::count(renamed.metrics, to.key, &Metric::key) > 0)
            continue;
        *found = to;
        ghost = std::make_shared<const PastRun>(std::move(renamed));
    }
}

} // namespace meniscus
