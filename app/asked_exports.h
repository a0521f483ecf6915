// What the command line says about a run's exports. What it leaves out is as an earlier run had it.
#pragma once

#include "core/run/export_options.h"

namespace meniscus::app {

struct AskedExports
{
    std::optional<QList<const ExportKind*>> kinds;
    std::optional<double> everySeconds;
    std::optional<QSize> size;
    std::optional<bool> video;
    std::optional<bool> picture;

    /// Each takes an option's text, and throws if it is wrong.
    void addKinds(const QString& list);
    void setEvery(const QString& seconds);
    void setSize(const QString& widthByHeight);

    /// Without `earlier`, the defaults fill in. Throws if a video can't be made here.
    ExportOptions over(const std::optional<ExportOptions>& earlier) const;
};

} // namespace meniscus::app
