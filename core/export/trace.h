// The timeline in Chrome's trace format, which Perfetto opens.
#pragma once

#include "core/profile/timeline.h"

namespace meniscus {

/// Frames, GPU passes and CPU passes get a track each. Only the lengths of passes are measured, so they are
/// laid end to end from the start of their frame.
QByteArray formatTrace(const Timeline& timeline, const QString& caption);

} // namespace meniscus
