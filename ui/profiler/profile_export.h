// The profiler's chart as a file.
#pragma once

#include "core/profile/timeline.h"

namespace meniscus::ui {

/// Stacked pass costs against the step, as vectors on a light background. It needs a QApplication but no
/// display, and throws if the file can't be written.
void writeProfileSvg(const Timeline& timeline, const QString& caption, const QString& path);

} // namespace meniscus::ui
