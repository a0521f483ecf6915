// What a recording is to write.
#pragma once

#include "core/export/export_kinds.h"

#include <QSize>

namespace meniscus::ui {

struct RecordPlan
{
    QString folder;
    QList<const ExportKind*> kinds;
    QSize size;
    qint64 stepsPerFrame = 1;
    qint64 frames = 1;
    bool fromStart = false;
    bool video = false;
};

} // namespace meniscus::ui
