// The cases of a sweep's folder, or the one of a run's folder, as a table.
#pragma once

#include "core/model/simulation_type.h"
#include "core/run/run_columns.h"

#include <optional>

namespace meniscus {

struct StudyColumn
{
    enum class Role {
        Knob,   ///< was varied
        Result, ///< holds numbers
        Figure, ///< holds a statistic of a result, such as its mean
        Detail, ///< holds words, such as a device's name
    };

    QString key;
    QString label;
    QString unit;
    Role role = Role::Result;
    bool isProbe = false;
    bool isHeave = false; ///< the height of a body

    QString title() const { return unit.isEmpty() ? label : label + " (" + unit + ")"; }
    bool operator==(const StudyColumn&) const = default;
};

struct StudyCase
{
    QString name;
    QString folder; ///< absolute; empty if it is not there, or lies outside the study
    QString status;
    QStringList cells;   ///< one for each column
    QString problem;     ///< why it failed, or why its folder can't be used
    double progress = 0; ///< from 0 to 1

    bool isFinished() const { return status == "finished"; }
    /// Nothing for a word, a list, a gap or what is not finite.
    std::optional<double> number(size_t column) const;
    /// These columns, or all, of a table in its folder. None if that can't be read.
    RunColumns read(const char* file, const QStringList& only = {}) const;
    bool operator==(const StudyCase&) const = default;
};

struct StudyTable
{
    static constexpr auto kSummary = "summary.csv";
    static constexpr auto kStepCost = "step_ms";
    static constexpr auto kSharedGpu = "shared_gpu";
    static constexpr size_t kMaxCases = 100'000;

    QString folder; ///< absolute
    QString presetName;
    const SimulationType* type = nullptr; ///< null if it is none of those that were given
    double from = 0;                      ///< s, where its statistics start
    std::optional<size_t> period;         ///< the knob that varies the period of regular waves
    std::vector<StudyColumn> columns;
    std::vector<StudyCase> cases;
    QStringList doubts; ///< what was damaged or left out

    std::optional<size_t> find(const QString& key) const;
    std::vector<size_t> columnsOf(StudyColumn::Role role) const;
    bool operator==(const StudyTable&) const = default;
};

/// Reads the folder's summary.csv. Without one, it reads the folder as a run, or else the runs within it.
/// `types` give the knobs their labels and units. Throws if there is no study or run.
StudyTable readStudy(const QString& folder, const SimulationTypes& types = {});

/// A column of results, with the label and the unit that its key spells.
StudyColumn resultColumn(const QString& key);

} // namespace meniscus
