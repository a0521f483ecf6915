// The colour of text that tells of a failure, readable in light and in dark.
#pragma once

#include "ui/theme.h"

#include <QGuiApplication>
#include <QPalette>

namespace meniscus::ui {

inline QColor problemColor()
{
    return QColor::fromRgb(isDark(QGuiApplication::palette()) ? 0xff8a80 : 0xb3261e);
}

} // namespace meniscus::ui
