// Shows a Chart, with values under the pointer and a legend that hides series. It asks for zooms and pans.
#pragma once

#include "ui/chart/chart_painter.h"

#include <QSet>
#include <QTimer>
#include <QWidget>

namespace meniscus::ui {

/// Not a QGraphicsView: that flushes the whole window for each change of its scene, which cost an eighth of
/// the time on software Vulkan.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    explicit ChartView(const QString& name);

    void setChart(Chart chart);
    const Chart& chart() const { return m_chart; }
    /// The chart, without the series that the user has hidden here.
    Chart filtered(Chart chart) const;
    const ChartPainter& painted() const { return m_painter; }

    /// Dragging then selects a range, where it would else pan.
    void setSelectable(bool selectable) { m_selectable = selectable; }
    /// An upright line at this x. Moving it paints no chart.
    void setPlayhead(std::optional<double> x);
    /// The table of values for this place, as rich text.
    QString valuesAt(QPointF position) const;

signals:
    void zoomed(double factor, double around);
    void panned(double by);
    void selected(std::optional<meniscus::Interval> range);
    void wholeWanted();
    /// Within a plot, without a drag, and neither to drop a selection nor as half of a double click.
    void clicked(QPointF position);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void toggle(const QString& series);

    Chart m_chart;
    QSet<QString> m_hidden;
    ChartPainter m_painter;
    QPixmap m_picture;
    bool m_isStale = true;
    bool m_selectable = false;
    std::optional<double> m_selectingFrom; ///< a value of x
    std::optional<double> m_panningFrom;   ///< a pixel
    std::optional<double> m_playhead;
    double m_pressedAt = 0;
    bool m_isClick = false;
    QPointF m_releasedAt;
    QTimer m_untilSingle;
};

} // namespace meniscus::ui
