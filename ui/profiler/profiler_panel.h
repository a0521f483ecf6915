// The last half minute of the Lab's timeline, as a live chart.
#pragma once

#include "ui/profiler/cost_chart.h"

#include <QTimer>
#include <QWidget>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// Not a QGraphicsView: that flushes the whole window for each change of its scene, which cost an eighth of
/// the time on software Vulkan.
class ProfilerPanel : public QWidget
{
public:
    explicit ProfilerPanel(const Lab& lab);

    QSize sizeHint() const override { return {640, 190}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void followPalette();
    void schedulePlot();
    void plot();

    const Lab& m_lab;
    CostChart m_chart{TimelineAxis::Seconds};
    QTimer m_plotTimer;
};

} // namespace meniscus::ui
