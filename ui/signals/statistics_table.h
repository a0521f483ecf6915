// The statistics of each curve of a chart. Ctrl+C copies them for a spreadsheet.
#pragma once

#include "core/profile/chart.h"

#include <QTableWidget>

namespace meniscus::ui {

class StatisticsTable : public QTableWidget
{
public:
    StatisticsTable();

    /// The chart is against time.
    void showFor(const Chart& chart, const std::optional<Interval>& window);
    /// With all digits, between tabs.
    QString asText() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace meniscus::ui
