#include "ui/profiler/chart_legend.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kSwatch = 10;
constexpr double kIndent = kSwatch + 6;
constexpr double kColumnGap = 16;

} // namespace

void ChartLegend::setLook(const QColor& ink, const QFont& font)
{
    m_ink = ink;
    m_font = font;
    update();
}

void ChartLegend::setEntries(const QString& heading, std::vector<Entry> entries)
{
    m_heading = heading;
    m_entries = std::move(entries);
    update();
}

double ChartLegend::arrange(double height)
{
    const QFontMetricsF metrics(m_font);
    double nameWidth = 0;
    for (const Entry& entry : m_entries)
        nameWidth = std::max(nameWidth, metrics.horizontalAdvance(entry.name));
    m_cell = {kIndent + nameWidth + metrics.horizontalAdvance("  0000"), std::ceil(metrics.height()) + 2};

    const auto count = double(m_entries.size());
    const double columns = std::ceil(count / std::max(std::floor(height / m_cell.height()) - 1, 1.0));
    m_rows = columns > 0 ? int(std::ceil(count / columns)) : 1;
    prepareGeometryChange();
    m_size = {std::max(columns * (m_cell.width() + kColumnGap) - kColumnGap, 0.0),
              (m_rows + 1) * m_cell.height()};
    return m_size.width();
}

void ChartLegend::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/)
{
    if (m_entries.empty())
        return;
    painter->setFont(m_font);
    painter->setPen(m_ink);
    painter->drawText(QRectF(0, 0, m_size.width(), m_cell.height()), Qt::AlignVCenter, m_heading);
    for (int i = 0; i < std::ssize(m_entries); ++i) {
        const Entry& entry = m_entries[i];
        const auto [column, row] = std::div(i, m_rows);
        const QRectF cell({column * (m_cell.width() + kColumnGap), (row + 1) * m_cell.height()}, m_cell);
        const double thickness = entry.isLine ? 2 : kSwatch;
        painter->fillRect(QRectF(cell.left(), cell.center().y() - thickness / 2, kSwatch, thickness),
                          entry.color);
        painter->drawText(cell.adjusted(kIndent, 0, 0, 0), Qt::AlignVCenter, entry.name);
        painter->drawText(cell, Qt::AlignVCenter | Qt::AlignRight, entry.figure);
    }
}

} // namespace meniscus::ui
