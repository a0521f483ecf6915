// Whether the run in a folder can go on, and from where.
#pragma once

#include "core/run/checkpoint.h"

namespace meniscus {

/// Throws if the folder holds a run of other physics. The look and the camera may differ. Without the digest
/// that the run recorded, its preset.json is believed.
void requireSamePhysics(const QString& folder, const Preset& preset, const QString& recordedDigest);

/// Throws if the folder has rows or exports of a later step than this, which the run would not write again.
void requireNoLaterStep(const QString& folder, qint64 plannedSteps);

/// Whether the folder's run has finished after just so many steps.
bool hasFinishedAt(const QString& folder, qint64 steps);

struct Resumption
{
    std::optional<Checkpoint> checkpoint; ///< without one, the run starts again
    QStringList warnings;
};

/// Finds the newest checkpoint that is whole, and changes nothing. Throws rather than give up one that is.
Resumption findResumption(const QString& folder, const RunPhysics& physics, qint64 plannedSteps,
                          const QString& madeBy);

} // namespace meniscus
