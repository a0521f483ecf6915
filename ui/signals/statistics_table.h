// The figures of each curve of a chart, or of a reflection. Ctrl+C copies them for a spreadsheet.
#pragma once

#include "core/profile/chart.h"

#include <QTableWidget>

namespace meniscus {
struct Reflection;
}

namespace meniscus::ui {

class StatisticsTable : public QTableWidget
{
public:
    StatisticsTable();

    /// The chart is against time.
    void showFor(const Chart& chart, const std::optional<Interval>& window);
    void showWavesFor(const Chart& chart, const std::optional<Interval>& window);
    void showFor(const Reflection& reflection);
    /// With all digits, between tabs.
    QString asText() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Heading
    {
        QString text;
        QString tip{};
    };
    struct Row
    {
        QString name;
        std::vector<double> figures;
    };

    static std::vector<Row> rowsOf(const Chart& chart, const std::optional<Interval>& window,
                                   std::vector<double> (*figuresOf)(std::span<const QPointF>));
    void fill(const std::vector<Heading>& headings, const std::vector<Row>& rows);
};

} // namespace meniscus::ui
