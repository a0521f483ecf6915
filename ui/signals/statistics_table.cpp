#include "ui/signals/statistics_table.h"

#include "core/signals/curve_statistics.h"
#include "core/table/csv_writer.h"
#include "core/text.h"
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
    const QStringList headings{"Signal", "Mean", "Std. dev.", "Lowest", "Highest", "Period (s)"};
    setAccessibleName("Statistics");
    setColumnCount(int(headings.size()));
    setHorizontalHeaderLabels(headings);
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
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    horizontalHeader()->setHighlightSections(false);
}

void StatisticsTable::showFor(const Chart& chart, const std::optional<Interval>& window)
{
    int row = 0;
    const auto put = [&](int column, const QString& shown, const QString& whole) {
        auto* cell = new QTableWidgetItem(shown);
        cell->setData(kWholeRole, whole);
        cell->setToolTip(plainTip(column == 0 ? shown : whole));
        cell->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
        setItem(row, column, cell);
    };
    for (const Chart::Series& series : chart.series) {
        const std::span<const QPointF> points = pointsWithin(series.points, window);
        if (series.hidden || points.empty())
            continue;
        setRowCount(std::max(rowCount(), row + 1));
        const QString name = Chart::Axis{series.name, chart.axisOf(series.plot).unit}.title();
        put(0, name, csvField(name.simplified()));
        const auto [mean, deviation, lowest, highest, period] = statisticsOf(points);
        for (int column = 0; const double figure : {mean, deviation, lowest, highest, period})
            put(++column, std::isnan(figure) ? "–" : QString::number(figure, 'g', 4),
                std::isnan(figure) ? QString() : exactNumber(figure));
        ++row;
    }
    setRowCount(row);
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
