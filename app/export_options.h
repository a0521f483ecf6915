// What a run exports, as the command line asks for it.
#pragma once

#include "core/study/export_kinds.h"

#include <QSize>

namespace meniscus::app {

struct ExportOptions
{
    static constexpr QSize kUsualSize{1920, 1080};

    QList<const ExportKind*> kinds;
    double everySeconds = 1.0 / 30;
    QSize size = kUsualSize; ///< of the frames and the final picture
    bool video = false;

    /// Each takes an option's text, and throws if it is wrong.
    void addKinds(const QString& list);
    void setEvery(const QString& seconds);
    void setSize(const QString& widthByHeight);
    void addVideo();
};

} // namespace meniscus::app
