#include "gpu/glass/backdrop.h"

#include <QPainter>

namespace meniscus::glass {
namespace {

/// Everything is laid out on a page of this height, so that text wraps alike at any size.
constexpr double kPageHeight = 1000;

QColor withOpacity(Rgb rgb, double opacity)
{
    QColor color(rgb.hex);
    color.setAlphaF(float(opacity));
    return color;
}

void paintGlows(QPainter& painter, const Artwork& artwork, const QRectF& page, double strength)
{
    const auto glow = [&](Rgb color, double x, double y, double radius) {
        constexpr int kStops = 16;
        QRadialGradient gradient(x * page.width(), y * page.height(),
                                 radius * std::hypot(page.width(), page.height()));
        for (int i = 0; i <= kStops; ++i) {
            const double out = double(i) / kStops;
            gradient.setColorAt(out, withOpacity(color, strength * std::pow(1 - out * out, 3)));
        }
        painter.fillRect(page, gradient);
    };
    glow(artwork.leftGlow, 0.1, 0.1, 0.55);
    glow(artwork.rightGlow, 0.98, 0.35, 0.45);
    glow(artwork.lowGlow, 0.38, 1.12, 0.42);
}

void paintPattern(QPainter& painter, const Artwork& artwork, const QRectF& page, Rgb ink)
{
    using enum Artwork::Pattern;
    const double spacing = artwork.patternSpacing * kPageHeight;
    const int columns = int(page.width() / spacing / 2) + 1;
    const int rows = int(page.height() / spacing / 2) + 1;
    const double width = artwork.pattern == Stripes ? spacing / 2 : 1.6;
    painter.setPen(Qt::NoPen);
    painter.setBrush(withOpacity(ink, artwork.patternStrength));
    for (int row = -rows; row <= rows; ++row) {
        const double y = page.center().y() + row * spacing;
        if (artwork.pattern == Grid)
            painter.drawRect(QRectF(0, y - width / 2, page.width(), width));
        for (int column = -columns; artwork.pattern == Dots && column <= columns; ++column)
            painter.drawEllipse(QPointF(page.center().x() + column * spacing, y), spacing / 7, spacing / 7);
    }
    if (artwork.pattern == Grid || artwork.pattern == Stripes)
        for (int column = -columns; column <= columns; ++column)
            painter.drawRect(
                QRectF(page.center().x() + column * spacing - width / 2, 0, width, page.height()));
}

struct TextBlock
{
    QFont font;
    double height = 0;
};

constexpr int kTextFlags = int(Qt::AlignCenter) | int(Qt::TextWordWrap) | int(Qt::TextDontClip);

/// The font at the largest size, up to the one given, at which the text fits the room.
TextBlock fitText(QFont font, const QString& text, double size, QSizeF room)
{
    if (text.isEmpty())
        return {font};
    for (int pixels = std::max(int(size), 1);; pixels = pixels * 15 / 16) {
        font.setPixelSize(pixels);
        const QSizeF needed =
            QFontMetricsF(font).boundingRect(QRectF(QPointF(), room), kTextFlags, text).size();
        if (pixels == 1 || (needed.width() <= room.width() && needed.height() <= room.height()))
            return {font, needed.height()};
    }
}

void paintText(QPainter& painter, const Artwork& artwork, const QRectF& page, Rgb ink)
{
    QFont font(artwork.font);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const double width = 0.9 * page.width();
    const TextBlock caption = fitText(font, artwork.caption, 0.042 * kPageHeight, {width, 0.2 * kPageHeight});
    font.setBold(artwork.bold);
    const TextBlock headline =
        fitText(font, artwork.text, artwork.size * kPageHeight, {width, 0.92 * kPageHeight - caption.height});

    painter.setPen(QColor(ink.hex));
    const QRectF box((page.width() - width) / 2, (kPageHeight - headline.height - caption.height) / 2, width,
                     headline.height);
    painter.setFont(headline.font);
    painter.drawText(box, kTextFlags, artwork.text);
    painter.setFont(caption.font);
    painter.drawText(QRectF(box.left(), box.bottom(), width, caption.height), kTextFlags, artwork.caption);
}

} // namespace

double glowShareOn(Rgb ground)
{
    return 1 - 0.45 * QColor(ground.hex).lightnessF();
}

QImage paintBackdrop(const Artwork& artwork, const QImage& photo, QSize size, bool dark)
{
    const Rgb ground = dark ? artwork.darkGround : artwork.lightGround;
    const Rgb ink = dark ? artwork.inkOnDark : artwork.inkOnLight;
    const double scale = size.height() / kPageHeight;
    const QRectF page(0, 0, size.width() / scale, kPageHeight);

    QImage image(size, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(QColor(ground.hex));
    QPainter painter(&image);
    painter.drawImage(0, 0, photo);
    painter.scale(scale, scale);
    if (photo.isNull())
        paintGlows(painter, artwork, page, artwork.glow * glowShareOn(ground));
    painter.setRenderHint(QPainter::Antialiasing);
    if (photo.isNull())
        paintPattern(painter, artwork, page, ink);
    paintText(painter, artwork, page, ink);
    painter.end();
    return image.convertToFormat(QImage::Format_RGBA8888);
}

} // namespace meniscus::glass
