#include "ui/profiler/cost_chart.h"

#include "core/profile/statistics.h"
#include "ui/profiler/chart_legend.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

#include <array>
#include <cmath>

namespace meniscus::ui {
namespace {

constexpr int kMargin = 6;

/// From Paul Tol's colour-blind-safe schemes, ordered so that neighbours also differ in lightness.
QColor passColor(size_t pass)
{
    static constexpr std::array<QRgb, 15> kColors{0x4477aa, 0x88ccee, 0x117733, 0xddcc77, 0xaa4499,
                                                  0x44bb99, 0x882255, 0xee8866, 0x332288, 0xbbcc33,
                                                  0xcc6677, 0xbbbbbb, 0x999933, 0xffaabb, 0x666666};
    return kColors[pass % kColors.size()];
}

/// The least of 1, 2 or 5 times a power of ten that is no less than `least`.
double roundInterval(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least)
            return factor * power;
    return 10 * power;
}

QPen totalPen(QColor ink)
{
    ink.setAlphaF(0.75f);
    return {ink, 1};
}

} // namespace

CostChart::CostChart(TimelineAxis axis)
    : m_axis(axis),
      m_chart(new QChart),
      m_legend(new ChartLegend(m_chart)),
      m_along(addAxis(axis == TimelineAxis::Step ? "Step" : "Wall time (s)", Qt::AlignBottom)),
      m_cost(addAxis(axis == TimelineAxis::Step ? "Step cost (ms)" : "Frame cost (ms)", Qt::AlignLeft))
{
    m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene.addItem(m_chart);
    m_chart->legend()->hide();
    m_chart->setBackgroundRoundness(0);
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_along->setGridLineVisible(false);
}

void CostChart::setLook(const QColor& background, const QColor& ink, const QFont& font)
{
    m_ink = ink;
    QColor faint = ink;
    faint.setAlphaF(0.16f);
    m_scene.setBackgroundBrush(background);
    m_chart->setBackgroundVisible(false);
    m_chart->setTitleBrush(ink);
    m_chart->setTitleFont(font);
    for (QValueAxis* axis : {m_along, m_cost}) {
        axis->setLabelsBrush(ink);
        axis->setLabelsFont(font);
        axis->setTitleBrush(ink);
        axis->setTitleFont(font);
        axis->setLinePen(QPen(faint, 1));
        axis->setGridLinePen(QPen(faint, 1));
    }
    if (m_total)
        m_total->setPen(totalPen(ink));
    m_legend->setLook(ink, font);
}

void CostChart::setCaption(const QString& caption)
{
    m_chart->setTitle(caption.toHtmlEscaped());
}

void CostChart::resize(QSize size)
{
    m_scene.setSceneRect(QRect({}, size));
    layOut();
}

void CostChart::plot(const std::vector<Pass>& passes, Timeline::Samples samples, Range range, int points)
{
    if (!m_total || m_areas.size() != passes.size())
        stackAreas(passes.size());

    QList<QPointF> total;
    QList<QPointF> stack;
    double peakMs = 0;
    auto shown = thinned(samples, m_axis, (range.to - range.from) / points);
    for (const Timeline::Sample& sample : shown) {
        total.append({positionOf(sample, m_axis), sample.totalMs});
        stack.append({positionOf(sample, m_axis), 0});
        peakMs = std::max(peakMs, sample.totalMs);
    }
    if (shown.size() == 1) { // one point has no area, so it is drawn as a band
        shown.push_back(shown.front());
        total.append({range.to, peakMs});
        stack.append({range.to, 0});
    }
    for (size_t pass = 0; pass < passes.size(); ++pass) {
        for (qsizetype i = 0; i < stack.size(); ++i)
            peakMs = std::max(peakMs, stack[i].ry() += shown[i].ms(pass));
        m_areas[pass]->upperSeries()->replace(stack);
    }
    m_total->replace(total);
    fitAxes(range, peakMs);
    describe(passes, samples);
    layOut();
}

void CostChart::paint(QPainter& painter)
{
    m_scene.render(&painter, m_scene.sceneRect(), m_scene.sceneRect());
}

QValueAxis* CostChart::addAxis(const QString& title, Qt::Alignment side)
{
    auto* axis = new QValueAxis;
    axis->setTitleText(title);
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(1);
    axis->setLabelFormat("%.9g");
    axis->setTruncateLabels(false);
    m_chart->addAxis(axis, side);
    return axis;
}

void CostChart::stackAreas(size_t count)
{
    m_chart->removeAllSeries();
    m_areas.assign(count, nullptr);
    const auto attach = [&](QAbstractSeries* series) {
        m_chart->addSeries(series);
        series->attachAxis(m_along);
        series->attachAxis(m_cost);
    };
    // Each area reaches down to zero and covers the taller ones, which leaves no seams between them.
    for (size_t pass = count; pass-- > 0;) {
        auto* area = new QAreaSeries;
        area->setUpperSeries(new QLineSeries(area));
        attach(area);
        area->setPen(Qt::NoPen);
        area->setBrush(passColor(pass));
        m_areas[pass] = area;
    }
    m_total = new QLineSeries;
    attach(m_total);
    m_total->setPen(totalPen(m_ink));
}

void CostChart::fitAxes(Range range, double peakMs)
{
    const auto fit = [](QValueAxis& axis, double from, double to, double interval) {
        // Each call lays the ticks out at once, and a fine interval on a long range would make millions.
        axis.setTickInterval(std::max(interval, axis.tickInterval()));
        axis.setRange(from, to);
        axis.setTickInterval(interval);
    };
    fit(*m_along, range.from, range.to, std::max(roundInterval((range.to - range.from) / 8), 1.0));

    peakMs = peakMs > 0 ? peakMs : 1;
    const double interval = roundInterval(peakMs / 5);
    fit(*m_cost, 0, std::ceil(peakMs / interval) * interval, interval);
}

void CostChart::describe(const std::vector<Pass>& passes, Timeline::Samples samples)
{
    const MeanCosts mean = meanCosts(samples, passes.size());
    const auto text = [](double ms) { return QString::number(ms, 'f', ms < 10 ? 2 : ms < 100 ? 1 : 0); };
    std::vector<ChartLegend::Entry> entries;
    if (!passes.empty())
        entries.push_back({"total", text(mean.totalMs), totalPen(m_ink).color(), true});
    for (size_t pass = passes.size(); pass-- > 0;) {
        const QString where = passes[pass].processor == Processor::Cpu ? " (CPU)" : "";
        entries.push_back({passes[pass].name + where, text(mean.passMs[pass]), passColor(pass), false});
    }
    m_legend->setEntries("Mean cost (ms)", std::move(entries));
}

void CostChart::layOut()
{
    const QRectF area = m_scene.sceneRect();
    const double top = m_chart->title().isEmpty() ? kMargin : 6 * kMargin;
    const double legendWidth = m_legend->arrange(area.height() - top - kMargin);
    m_legend->setPos(area.width() - legendWidth - 2 * kMargin, top);
    m_chart->setMargins({kMargin, kMargin, int(legendWidth) + 4 * kMargin, 0});
    m_chart->setGeometry(area);
    // The chart would wait for the event loop, which a headless run doesn't have.
    m_chart->layout()->activate();
}

} // namespace meniscus::ui
