// What a sweep varies, and the cases that come of it.
#pragma once

#include "core/model/preset.h"

namespace meniscus {

/// So many fit the job array of a Slurm cluster with its default limit.
constexpr qsizetype kMaxSweepCases = 1000;

struct Variation
{
    Knob knob; ///< with its whole key, label and unit, for the field of a scene item too
    QList<Value> values;
    bool logarithmic = false; ///< the values came from a range with :log
};

struct SweepCase
{
    QString folder;      ///< such as "case-007"
    QList<Value> values; ///< one for each variation
    Preset preset;
};

/// The knobs and the fields of scene items that change what a run computes. --vary takes the others too.
std::vector<Knob> variableKeys(const Preset& preset);

/// Reads KEY=A,B,C or KEY=FROM:TO:COUNT[:log], and checks each value.
Variation parseVariation(const Preset& preset, const QString& text);

/// Throws if a key is varied twice, or if the cases are more than kMaxSweepCases.
qsizetype caseCount(const std::vector<Variation>& variations);

/// Every combination, with the last variation changing fastest. Throws as caseCount() does.
std::vector<SweepCase> sweepCases(const Preset& base, const std::vector<Variation>& variations);

QString caseFolder(qsizetype index);

/// "case-001 (grid.cell_size=0.02, random.seed=3)", for messages.
QString caseLabel(const SweepCase& sweepCase, const std::vector<Variation>& variations);

/// Throws, and names the case, if its values don't go together or a file is missing. This reads any meshes.
void checkCases(const std::vector<SweepCase>& cases, const std::vector<Variation>& variations);

} // namespace meniscus
