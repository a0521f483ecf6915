#include "ui/profiler/profiler_panel.h"

#include "core/model/lab.h"

#include <QEvent>
#include <QPainter>

#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kShownSeconds = 30;
constexpr double kGrowthSeconds = 10;
// A profiler must not be the largest cost in its own chart, and Qt Charts pays for every point.
constexpr int kPoints = 150;
constexpr int kRefreshMs = 220;

} // namespace

ProfilerPanel::ProfilerPanel(const Lab& lab) : m_lab(lab)
{
    setAccessibleName("Frame costs");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(420, 140);
    followPalette();

    m_plotTimer.setSingleShot(true);
    connect(&m_plotTimer, &QTimer::timeout, this, &ProfilerPanel::plot);
    connect(&lab, &Lab::timelineGrew, this, &ProfilerPanel::schedulePlot);
    connect(&lab, &Lab::presetReplaced, this, &ProfilerPanel::schedulePlot);
}

void ProfilerPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_chart.paint(painter);
}

void ProfilerPanel::resizeEvent(QResizeEvent* event)
{
    m_chart.resize(size());
    QWidget::resizeEvent(event);
}

void ProfilerPanel::showEvent(QShowEvent* event)
{
    plot();
    QWidget::showEvent(event);
}

void ProfilerPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        followPalette();
        schedulePlot();
    }
    QWidget::changeEvent(event);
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
    // The axis grows in a few jumps, and then scrolls.
    const double grown = (std::floor(now / kGrowthSeconds) + 1) * kGrowthSeconds;
    const double to = std::max(now, std::min(grown, kShownSeconds));
    const double from = std::max(to - kShownSeconds, 0.0);
    m_chart.plot(timeline.passes(), timeline.between(from, to), {from, to}, kPoints);
    update();
}

} // namespace meniscus::ui
