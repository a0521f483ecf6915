#include "ui/signals/statistics_table.h"

#include "core/signals/curve_statistics.h"
#include "core/signals/reflection.h"
#include "core/signals/wave_statistics.h"
#include "core/table/csv_writer.h"
#include "ui/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace meniscus::ui {
namespace {

constexpr int kWholeRole = Qt::UserRole;

} // namespace

StatisticsTable::StatisticsTable()
{
    setAccessibleName("Statistics");
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setFrameShape(QFrame::NoFrame);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setTextElideMode(Qt::ElideMiddle);
    setToolTip("Of the selection, or else of all that the chart shows. Ctrl+C copies them.");
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("−1.234e-05") + 8);
    horizontalHeader()->setMinimumSectionSize(horizontalHeader()->defaultSectionSize());
    horizontalHeader()->setHighlightSections(false);
}

void StatisticsTable::showFor(const Chart& chart, const std::optional<Interval>& window)
{
    fill({{"Signal"}, {"Mean"}, {"Std. dev."}, {"Lowest"}, {"Highest"}, {"Period (s)"}},
         rowsOf(chart, window, [](std::span<const QPointF> points) -> std::vector<double> {
             const auto [mean, deviation, lowest, highest, period] = statisticsOf(points);
             return {mean, deviation, lowest, highest, period};
         }));
}

void StatisticsTable::showWavesFor(const Chart& chart, const std::optional<Interval>& window)
{
    fill({{"Signal"},
          {"Waves", "How many whole waves there are, from one rise through the mean to the next"},
          {"H mean", "Their mean height from crest to trough"},
          {"H 1/3", "The significant height: the mean of the highest third"},
          {"H max", "The height of the highest wave"},
          {"Hm0", "Four standard deviations"},
          {"T mean (s)", "The mean period"},
          {"T 1/3 (s)", "The mean period of the highest third"},
          {"T max (s)", "The period of the highest wave"},
          {"Tp (s)", "The period at the spectrum's peak"}},
         rowsOf(chart, window, [](std::span<const QPointF> points) -> std::vector<double> {
             const WaveStatistics found = waveStatisticsOf(points);
             return {found.count,     found.meanHeight, found.significantHeight, found.highestHeight,
                     found.hm0,       found.meanPeriod, found.significantPeriod, found.highestPeriod,
                     found.peakPeriod};
         }));
}

void StatisticsTable::showFor(const Reflection& reflection)
{
    const auto rowOf = [&](const char* name, const Reflection::Heights& heights) {
        return Row{name,
                   {heights.incident, heights.reflected, heights.coefficient(), reflection.peakPeriod,
                    reflection.resolvedShare, reflection.misfitShare}};
    };
    fill({{"Height (m)"},
          {"Incident", "Of the waves that travel towards +x"},
          {"Reflected", "Of the waves that come back"},
          {"Ratio", "The reflection coefficient"},
          {"Tp (s)", "The period at the spectrum's peak"},
          {"Resolved", "The share of the variance at frequencies that the gauges' spacing resolves"},
          {"Misfit", "The share of that which the two trains of waves don't explain"}},
         {rowOf("First harmonic", reflection.firstHarmonic), rowOf("Hm0", reflection.hm0)});
}

std::vector<StatisticsTable::Row>
StatisticsTable::rowsOf(const Chart& chart, const std::optional<Interval>& window,
                        std::vector<double> (*figuresOf)(std::span<const QPointF>))
{
    std::vector<Row> rows;
    for (const Chart::Series& series : chart.series)
        if (const std::span<const QPointF> points = pointsWithin(series.points, window);
            !series.hidden && !points.empty())
            rows.push_back(
                {Chart::Axis{series.name, chart.axisOf(series.plot).unit}.title(), figuresOf(points)});
    return rows;
}

void StatisticsTable::fill(const std::vector<Heading>& headings, const std::vector<Row>& rows)
{
    setColumnCount(int(headings.size()));
    setRowCount(int(rows.size()));
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 0; const Heading& heading : headings) {
        auto* cell = new QTableWidgetItem(heading.text);
        cell->setToolTip(heading.tip);
        cell->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
        setHorizontalHeaderItem(column++, cell);
    }
    for (int row = 0; row < rowCount(); ++row) {
        const auto put = [&](int column, const QString& shown, const QString& whole) {
            auto* cell = new QTableWidgetItem(shown);
            cell->setData(kWholeRole, whole);
            cell->setToolTip(plainTip(column == 0 ? shown : whole));
            cell->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
            setItem(row, column, cell);
        };
        put(0, rows[row].name, csvField(rows[row].name.simplified()));
        for (int column = 0; const double figure : rows[row].figures)
            put(++column, std::isnan(figure) ? "–" : QString::number(figure, 'g', 4), numberCell(figure));
    }
}

QString StatisticsTable::asText() const
{
    QString text;
    for (int row = -1; row < rowCount(); ++row)
        for (int column = 0; column < columnCount(); ++column)
            text += (row < 0 ? horizontalHeaderItem(column)->text()
                             : item(row, column)->data(kWholeRole).toString()) +
                    (column + 1 < columnCount() ? '\t' : '\n');
    return text;
}

void StatisticsTable::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        QGuiApplication::clipboard()->setText(asText());
    else
        QTableWidget::keyPressEvent(event);
}

} // namespace meniscus::ui
