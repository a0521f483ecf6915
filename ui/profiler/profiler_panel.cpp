#include "ui/profiler/profiler_panel.h"

#include "core/model/lab.h"

#include <QEvent>

namespace meniscus::ui {
namespace {

constexpr double kShownSeconds = 30;
// A profiler must not be the largest cost in its own chart, and Qt Charts pays for every point.
constexpr int kPoints = 150;
constexpr int kRefreshMs = 220;

} // namespace

ProfilerPanel::ProfilerPanel(const Lab& lab) : m_lab(lab)
{
    setAccessibleName("Frame costs");
    setScene(&m_chart.scene());
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);
    setInteractive(false);
    setMinimumSize(420, 140);
    followPalette();

    m_plotTimer.setSingleShot(true);
    connect(&m_plotTimer, &QTimer::timeout, this, &ProfilerPanel::plot);
    connect(&lab, &Lab::timelineGrew, this, &ProfilerPanel::schedulePlot);
    connect(&lab, &Lab::presetReplaced, this, &ProfilerPanel::schedulePlot);
}

void ProfilerPanel::resizeEvent(QResizeEvent* event)
{
    m_chart.resize(viewport()->size());
    QGraphicsView::resizeEvent(event);
}

void ProfilerPanel::showEvent(QShowEvent* event)
{
    plot();
    QGraphicsView::showEvent(event);
}

void ProfilerPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        followPalette();
        schedulePlot();
    }
    QGraphicsView::changeEvent(event);
}

void ProfilerPanel::followPalette()
{
    m_chart.setLook(palette().color(QPalette::Base), palette().color(QPalette::Text), font());
}

void ProfilerPanel::schedulePlot()
{
    if (isVisible() && !m_plotTimer.isActive())
        m_plotTimer.start(kRefreshMs);
}

void ProfilerPanel::plot()
{
    const Timeline& timeline = m_lab.current().timeline;
    const double now = timeline.samples().empty() ? 0 : timeline.samples().back().seconds;
    const double to = std::max(now, kShownSeconds);
    m_chart.plot(timeline.passes(), timeline.between(to - kShownSeconds, to), {to - kShownSeconds, to},
                 kPoints);
}

} // namespace meniscus::ui
