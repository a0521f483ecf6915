// Icons and colours that follow the palette, in light and in dark.
#pragma once

#include <QIcon>

class QPalette;
class QWidget;

namespace meniscus::ui {

bool isDark(const QPalette& palette);

/// resources/icons/NAME.svg, in the colour that text has whenever it is painted.
QIcon themedIcon(const QString& name);

/// The same, much fainter.
QIcon faintIcon(const QString& name);

/// The application's icon, in its own colours.
QIcon applicationIcon();

/// Makes a label's text fainter than the text around it.
void mute(QWidget& label);

/// For text that tells of a failure.
QColor problemColor();

} // namespace meniscus::ui
