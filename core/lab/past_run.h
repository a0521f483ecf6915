// A run that is over. Its curves are at hand, and any of its states can be computed again.
#pragma once

#include "core/lab/progress.h"
#include "core/profile/metric_history.h"

namespace meniscus {

struct PastRun
{
    Preset start;
    Journal journal;
    std::vector<Metric> metrics;
    MetricHistory history;
    QString name;          ///< "Run 3", or its folder's
    bool isStored = false; ///< in a folder, perhaps by another device

    Preset last() const { return journal.outcomeOf(start); }
    /// Its name, and what sets it apart from a run with these settings: "Run 3: Sway 0.04 m".
    QString titleBeside(const Preset& other) const;
};

constexpr auto kOtherScene = "other scene";

/// The first two, and how many more there are.
QString briefList(const QStringList& parts);

/// The live and restarting knobs that differ, each with its value in `shown`, and kOtherScene if that does.
QStringList physicalDifferences(const Preset& shown, const Preset& other);

/// Whether it is a folder's path, and no built-in preset's name.
bool namesRunFolder(const QString& nameOrPath);

/// Throws if the folder holds no run.
PastRun readPastRun(const QString& folder, const SimulationTypes& types);

/// The latest runs that have given way to another.
class Ghosts
{
public:
    static constexpr size_t kMost = 8;
    using Ghost = std::shared_ptr<const PastRun>;

    /// It replaces those that it repeats. When there are too many, the oldest goes, or a much shorter one.
    void add(PastRun run);
    void forget(const Ghost& ghost) { std::erase(m_list, ghost); }
    /// Follows a probe's change of name.
    void rename(const Metric& from, const Metric& to);
    /// The oldest first.
    const std::vector<Ghost>& list() const { return m_list; }

private:
    std::vector<Ghost> m_list;
    int m_count = 0;
};

} // namespace meniscus
