// A run's state at the end of a step, as a file that the run can go on from.
#pragma once

#include "core/run/run_physics.h"
#include "core/run/run_tables.h"

#include <QDir>

namespace meniscus {

/// The newest format that this build reads, and the one that it writes. It covers the simulations' states.
constexpr quint32 kCheckpointFormat = 2;

struct Checkpoint
{
    qint64 steps = 0;
    double wallSeconds = 0;
    qint64 gpuBytes = 0;
    QString madeBy; ///< the version and the device, on which the bits of later steps depend
    QStringList warnings;
    RunTables::Marks tables;
    RunPhysics physics; ///< empty in format 1
    QByteArray state;
};

/// Replaces the file in one step.
void writeCheckpoint(const Checkpoint& checkpoint, const QString& path);

/// Nothing if the bytes are damaged. Throws if they are whole, but of a newer format.
std::optional<Checkpoint> parseCheckpoint(QByteArray bytes);

/// The checkpoints in a run folder.
class Checkpoints
{
public:
    static constexpr auto kFolder = "checkpoints";

    explicit Checkpoints(const QString& runFolder);

    /// The newest first.
    QStringList paths() const;

    /// Keeps the one before it, in case this one comes to harm, and removes the rest.
    void add(const Checkpoint& checkpoint) const;

    void removeAfter(qint64 steps) const;
    void removeAll() const;

private:
    QString pathFor(qint64 steps) const;

    QDir m_folder;
};

} // namespace meniscus
