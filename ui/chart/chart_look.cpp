#include "ui/chart/chart_look.h"

#include <QWidget>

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
    // From Paul Tol's colour-blind-safe schemes, ordered so that neighbours also differ in lightness.
    static constexpr std::array<QRgb, 15> kColors{0x4477aa, 0x88ccee, 0x117733, 0xddcc77, 0xaa4499,
                                                  0x44bb99, 0x882255, 0xee8866, 0x332288, 0xbbcc33,
                                                  0xcc6677, 0xbbbbbb, 0x999933, 0xffaabb, 0x666666};
    if (index < 0)
        return ink;
    const QColor color(kColors[index % kColors.size()]);
    return background.lightness() < 128 && qGray(color.rgb()) < 90 ? color.lighter(135) : color;
}

QColor ChartLook::faintInk(float alpha) const
{
    QColor faint = ink;
    faint.setAlphaF(alpha);
    return faint;
}

} // namespace meniscus::ui
