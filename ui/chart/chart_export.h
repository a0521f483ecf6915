// Any chart as a file or on the clipboard, fit for a paper. It needs a QApplication but no display.
#pragma once

#include "core/profile/chart.h"
#include "core/profile/timeline.h"

#include <QImage>

namespace meniscus::ui {

struct FigureSize
{
    QSizeF millimetres{180, 90};
    int dotsPerInch = 300; ///< of a PNG
    double fontPoints = 8; ///< lines and margins grow with it
};

QImage chartImage(const Chart& chart, const FigureSize& size);

/// The suffix chooses SVG, PDF, PNG or CSV. Throws for any other, and if the file can't be written.
void writeChart(const Chart& chart, const QString& path, const FigureSize& size = {});

/// As a picture and as SVG.
void copyChart(const Chart& chart, const FigureSize& size = {});

/// A headless run's pass costs against the step.
void writeProfileSvg(const Timeline& timeline, const QString& caption, const QString& path);

/// The points of a cost chart in a figure.
constexpr int kFigurePoints = 600;

} // namespace meniscus::ui
