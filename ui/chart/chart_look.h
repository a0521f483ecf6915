// The colours and the font of a chart.
#pragma once

#include <QColor>
#include <QFont>
#include <QPen>

class QWidget;

namespace meniscus::ui {

struct ChartLook
{
    QColor background;
    QColor ink;
    QFont font;
    bool forPaper = false; ///< with a title, a caption and every detail, and without hidden series

    static ChartLook of(const QWidget& widget);
    /// Light, whatever the theme.
    static ChartLook paper();

    /// Of a Chart::Series.
    QColor color(int index) const;
    QPen pen(int index, int dash) const;
    QColor faintInk(float alpha) const;

    bool operator==(const ChartLook&) const = default;
};

} // namespace meniscus::ui
