#include "ui/viewport/legend_overlay.h"

#include "gpu/picture.h"
#include "ui/theme.h"

#include <QPainter>

namespace meniscus::ui {

LegendOverlay::LegendOverlay()
{
    setFixedSize(gpu::kLegendSize);
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void LegendOverlay::setLegend(const gpu::Legend& legend)
{
    if (std::exchange(m_legend, legend) != legend)
        update();
}

void LegendOverlay::paintEvent(QPaintEvent* /*event*/)
{
    if (m_legend.title.isEmpty())
        return;
    QPainter painter(this);
    QColor plate = palette().color(QPalette::Window); // the water may lie behind it
    plate.setAlphaF(0.85f);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plate);
    if (!m_legend.colors.isEmpty())
        painter.drawRoundedRect(rect(), 4, 4);

    QFont small = font();
    small.setPixelSize(12); // the legend's size is fixed
    painter.setFont(small);
    gpu::paintLegend(painter, m_legend, isDark(palette()));
}

} // namespace meniscus::ui
