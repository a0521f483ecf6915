// What is painted over a chart's lines and areas.
#pragma once

#include "ui/chart/chart_look.h"
#include "ui/chart/chart_scale.h"

class QPainter;
class QPolygonF;

namespace meniscus::ui {

/// Bars and their labels, dots, levels, bands and markers.
void paintMarks(QPainter& painter, const Chart& chart, const ChartLook& look, const PlotFrame& frame);

/// That the labels of markers need above the plot.
double heightOfFlags(const Chart& chart, const ChartLook& look, const PlotFrame& frame);

/// With lines, as a pattern brush would be a bitmap in a PDF.
void paintHatching(QPainter& painter, const QPolygonF& outline, const ChartLook& look);

/// The height that the names of categories need under a plot of this width, and whether they stand level.
std::pair<double, bool> layOutCategories(const Chart& chart, const ChartLook& look, double width);

} // namespace meniscus::ui
