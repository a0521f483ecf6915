// Whether the run in a folder can go on, and from where.
#pragma once

#include "core/model/preset.h"
#include "core/study/checkpoint.h"

namespace meniscus {

/// Throws if the folder holds a run of other physics. The look and the camera may differ.
void requireSamePhysics(const QString& folder, const Preset& preset);

/// Whether the folder's run has finished after just so many steps. Throws if it finished after more.
bool hasFinishedAt(const QString& folder, qint64 steps);

struct Resumption
{
    std::optional<Checkpoint> checkpoint; ///< without one, the run starts again
    QStringList warnings;
};

/// Finds the newest checkpoint that is whole, and changes nothing. Throws rather than give up one that is.
Resumption findResumption(const QString& folder, qint64 plannedSteps, const QString& madeBy);

} // namespace meniscus
