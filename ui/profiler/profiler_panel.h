// The last half minute of the Lab's timeline, as a live chart.
#pragma once

#include "ui/profiler/cost_chart.h"

#include <QGraphicsView>
#include <QTimer>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class ProfilerPanel : public QGraphicsView
{
public:
    explicit ProfilerPanel(const Lab& lab);

    QSize sizeHint() const override { return {640, 190}; }

protected:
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
