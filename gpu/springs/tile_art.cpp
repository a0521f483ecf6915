#include "gpu/springs/tile_art.h"

#include <QHash>
#include <QPainter>
#include <QPainterPath>
#include <QTextBoundaryFinder>

#include <cmath>

namespace meniscus::springs {
namespace {

/// Every Vulkan device takes a texture of this side.
constexpr int kMaxSheetPixels = 4096;
constexpr QImage::Format kArtFormat = QImage::Format_RGBA8888_Premultiplied;
/// Letters are laid out at this size and scaled, so that their size is not rounded to whole pixels.
constexpr int kLayoutPixels = 100;
constexpr int kLongestGrapheme = 64;

void paintLetter(QPainter& painter, const QString& letter, const QRectF& cell)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF ink = metrics.tightBoundingRect(letter);
    // Letters share a baseline that centres the capitals. One that would leave its cell is shrunk.
    const QPointF centre(ink.center().x(), -0.42 * metrics.capHeight());
    const double span = 2 * std::max({ink.width() / 2, centre.y() - ink.top(), ink.bottom() - centre.y()});
    const double scale = cell.width() / std::max(1.08 * span, 1.05 * kLayoutPixels);
    painter.save();
    painter.setClipRect(cell);
    painter.translate(cell.center());
    painter.scale(scale, scale);
    painter.drawText(-centre, letter);
    painter.restore();
}

/// In a picture of unit height.
QPainterPath ridge(double width, double height, double phase)
{
    constexpr int kPoints = 200;
    QPainterPath path({0, 1});
    for (int i = 0; i <= kPoints; ++i) {
        const double x = width * i / kPoints;
        path.lineTo(x, height + 0.05 * std::sin(4.1 * x + phase) + 0.018 * std::sin(11.3 * x + 2 * phase));
    }
    path.lineTo(width, 1);
    return path;
}

} // namespace

QStringList splitGraphemes(const QString& text)
{
    QStringList graphemes;
    // Each search starts afresh: one finder for the whole text splits a flag that follows another emoji.
    for (qsizetype start = 0; start < text.size(); start += graphemes.last().size()) {
        const QString ahead = text.mid(start, kLongestGrapheme);
        graphemes.append(
            ahead.first(QTextBoundaryFinder(QTextBoundaryFinder::Grapheme, ahead).toNextBoundary()));
    }
    return graphemes;
}

LetterSheet paintLetters(const QString& text, const QString& family, int cellPixels)
{
    LetterSheet sheet;
    QHash<QString, int> cellOf;
    for (const QString& grapheme : splitGraphemes(text.isEmpty() ? " " : text)) {
        if (!cellOf.contains(grapheme))
            cellOf.insert(grapheme, int(cellOf.size()));
        sheet.letters.push_back(cellOf[grapheme]);
    }
    const int across = int(std::ceil(std::sqrt(double(cellOf.size()))));
    const int side = std::clamp(cellPixels, 1, kMaxSheetPixels / across);
    sheet.cells = {across, across};
    sheet.image = QImage(across * side, across * side, kArtFormat);
    sheet.image.fill(Qt::transparent);

    QFont font = family.isEmpty() ? QFont() : QFont(family);
    font.setPixelSize(kLayoutPixels);
    font.setBold(true);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    QPainter painter(&sheet.image);
    painter.setFont(font);
    painter.setPen(Qt::white);
    for (const auto& [letter, cell] : cellOf.asKeyValueRange())
        if (!letter.trimmed().isEmpty())
            paintLetter(painter, letter, QRect(cell % across * side, cell / across * side, side, side));
    painter.end();
    return sheet;
}

QImage paintSunset(QSize size)
{
    QImage image(size, kArtFormat);
    image.fill(Qt::black);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.scale(size.height(), size.height());
    const double width = double(size.width()) / size.height();

    QLinearGradient sky(0, 0, 0, 0.66);
    sky.setStops(
        {{0, QColor(0x2b2a77)}, {0.45, QColor(0xc2468a)}, {0.8, QColor(0xff8f5a)}, {1, QColor(0xffc56e)}});
    painter.fillRect(QRectF(0, 0, width, 1), sky);
    painter.setBrush(QColor(0xfff2c2));
    painter.drawEllipse(QPointF(0.62 * width, 0.47), 0.17, 0.17);
    double height = 0.62;
    for (const QRgb color : {0xb8497fU, 0x763478U, 0x432865U, 0x211c4aU}) {
        painter.fillPath(ridge(width, height, 23 * height), QColor(color));
        height += 0.095;
    }
    painter.end();
    return image;
}

} // namespace meniscus::springs
