#include "ui/chart/chart_look.h"

#include <QWidget>

#include "core/profile/chart.h"
#include <array>

namespace meniscus::ui {

ChartLook ChartLook::of(const QWidget& widget)
{
    QFont font = widget.font();
    font.setPixelSize(qRound(QFontInfo(font).pixelSize() * 0.92));
    return {widget.palette().color(QPalette::Base), widget.palette().color(QPalette::Text), font};
}

ChartLook ChartLook::paper()
{
    QFont font;
    font.setPixelSize(11);
    font.setHintingPreference(QFont::PreferNoHinting); // so that text is as wide at any resolution
    return {Qt::white, QColor(0x20242a), font, true};
}

QColor ChartLook::color(int index) const
{
    // The first half is from Paul Tol's colour-blind-safe schemes, ordered so that neighbours also differ in
    // lightness. Each shows on white and on the dark theme alike.
    static constexpr std::array<QRgb, Chart::kColors> kColors{
        0x4477aa, 0x88ccee, 0x228833, 0xddcc77, 0xaa4499, 0x44bb99, 0xaa3355, 0xee8866, 0x6655cc, 0xbbcc33,
        0xcc6677, 0xbbbbbb, 0x999933, 0xffaabb, 0x777777, 0x00a0e0, 0xc8e8a8, 0x806040, 0xe0b0f0, 0xd02020,
        0x70e0e0, 0x507060, 0xf0e040, 0x805890, 0x60d060, 0xb05810, 0xb0b8f8, 0x008890, 0xf0a020, 0xf060c0};
    return index < 0 ? ink : QColor(kColors[index % kColors.size()]);
}

QPen ChartLook::pen(int index, int dash) const
{
    static const std::array<QList<qreal>, 4> kDashes{{{4, 2}, {1, 2}, {6, 2, 1, 2}, {9, 3}}};
    QPen line(color(index), index < 0 || dash > 0 ? 1.1 : 1.5);
    if (dash > 0) {
        line.setCapStyle(Qt::FlatCap);
        line.setDashPattern(kDashes[(dash - 1) % kDashes.size()]);
    }
    return line;
}

QColor ChartLook::faintInk(float alpha) const
{
    QColor faint = ink;
    faint.setAlphaF(alpha);
    return faint;
}

} // namespace meniscus::ui
