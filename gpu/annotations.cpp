#include "gpu/annotations.h"

#include "core/model/picture_look.h"
#include "core/text.h"

#include <QPainter>

#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace meniscus::gpu {
namespace {

constexpr QSizeF kLegendSize(196, 52);
constexpr double kEdgeGap = 8;
constexpr double kLongestBarShare = 0.2;

void addScaleBar(Annotations& notes, const glm::dmat4& clipFromScene, const Guides& guides)
{
    const double depth = (clipFromScene * glm::dvec4((guides.low + guides.high) / 2.0, 1)).w;
    if (depth <= 0)
        return;
    const double sharePerMetre = glm::length(glm::dvec3(glm::row(clipFromScene, 0))) / depth / 2;
    const double metres = roundLengthWithin(kLongestBarShare / sharePerMetre);
    const bool isParallel = glm::dvec3(glm::row(clipFromScene, 3)) == glm::dvec3(0);
    notes.barLength = metres * sharePerMetre;
    notes.barText = QString(isParallel ? "%1 m" : "%1 m at the middle").arg(metres);
}

void addRuler(Annotations& notes, const glm::dmat4& clipFromScene, const std::array<glm::dvec3, 2>& ends)
{
    const glm::dvec4 from = clipFromScene * glm::dvec4(ends[0], 1);
    const glm::dvec4 to = clipFromScene * glm::dvec4(ends[1], 1);
    if (std::min(from.w, to.w) <= 0)
        return;
    const auto seen = [](const glm::dvec4& clip) {
        return QPointF(1 + clip.x / clip.w, 1 - clip.y / clip.w) / 2;
    };
    notes.ruler = {seen(from), seen(to)};
    notes.rulerText = QString("%1 m").arg(roundedToDigits(glm::distance(ends[0], ends[1]), 3));
}

/// Writes on plates, as the water may lie behind.
struct Scribe
{
    void plate(const QRectF& area) const
    {
        painter.setPen(Qt::NoPen);
        painter.setBrush(paper);
        painter.drawRoundedRect(area, 4, 4);
        painter.setPen(ink);
    }

    QRectF boxFor(const QString& text) const
    {
        return {QPointF(), QFontMetricsF(painter.font()).size(0, text) + QSizeF(12, 6)};
    }

    void label(const QRectF& box, const QString& text) const
    {
        plate(box);
        painter.drawText(box, Qt::AlignCenter, text);
    }

    /// With a tick across each end.
    void measure(const QLineF& line) const
    {
        const QLineF normal = line.normalVector();
        const QPointF tick = QPointF(normal.dx(), normal.dy()) * 4 / std::max(line.length(), 1e-6);
        for (const QPen& pen : {QPen(paper, 4), QPen(ink, 1.5)}) {
            painter.setPen(pen);
            painter.drawLines(
                {line, {line.p1() - tick, line.p1() + tick}, {line.p2() - tick, line.p2() + tick}});
        }
    }

    void legend(const QRectF& box, const Legend& legend) const
    {
        const QRectF area = box.adjusted(8, 4, -8, -4);
        if (legend.colors.isEmpty()) {
            painter.setPen(ink);
            painter.drawText(area, Qt::AlignBottom | Qt::AlignLeft, legend.title);
            return;
        }
        plate(box);
        const QRectF bar(area.left(), area.center().y() - 4, area.width(), 8);
        QLinearGradient ramp(bar.topLeft(), bar.topRight());
        for (qsizetype i = 0; i < legend.colors.size(); ++i)
            ramp.setColorAt(double(i) / double(legend.colors.size() - 1), legend.colors[i]);
        painter.fillRect(bar, ramp);
        painter.drawText(area, Qt::AlignTop | Qt::AlignLeft, legend.title);
        const auto mark = [&](Qt::Alignment side, double value) {
            const double rounded = roundedToDigits(value, 4); // 4000, and not 4e+03
            painter.drawText(area, int(Qt::AlignBottom | side), QString::number(rounded));
        };
        mark(Qt::AlignLeft, legend.min);
        mark(Qt::AlignHCenter, (legend.min + legend.max) / 2);
        mark(Qt::AlignRight, legend.max);
    }

    QPainter& painter;
    QColor ink;
    QColor paper;
};

} // namespace

double roundLengthWithin(double most)
{
    const double power = std::pow(10, std::floor(std::log10(most) + 1e-9));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

Annotations::Annotations(const Renderer& renderer, const Preset& preset, QSize size, const View& view)
    : dark(view.dark), legends(renderer.legends())
{
    const PictureLook look = pictureKnobs().read(preset.knobs);
    textSize = look.textSize;
    if (look.timeStamp)
        time = QString("t = %1 s").arg(view.seconds, 0, 'f', 3);
    const auto clipFromScene = renderer.clipFromScene(size, preset);
    const auto guides = renderer.guides(preset);
    if (!clipFromScene || !guides)
        return;
    if (measureKnobs().read(preset.knobs).scaleBar)
        addScaleBar(*this, *clipFromScene, *guides);
    if (guides->ruler)
        addRuler(*this, *clipFromScene, *guides->ruler);
}

double Annotations::paint(QPainter& painter, QSizeF area) const
{
    area /= textSize;
    painter.scale(textSize, textSize);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(12); // a legend's size is fixed
    painter.setFont(font);
    const Scribe scribe{painter, dark ? QColor(0xd5dbe3) : QColor(0x2a313b),
                        QColor::fromRgba(dark ? 0xd912161c : 0xd9ffffff)};
    QRectF free = QRectF(QPointF(), area).adjusted(kEdgeGap, kEdgeGap, -kEdgeGap, -kEdgeGap);

    if (!rulerText.isEmpty()) {
        const QLineF line = QTransform::fromScale(area.width(), area.height()).map(ruler);
        scribe.measure(line);
        QRectF box = scribe.boxFor(rulerText);
        const bool isSteep = std::abs(line.dy()) > std::abs(line.dx());
        box.moveCenter(line.center() +
                       (isSteep ? QPointF(box.width() / 2 + 6, 0) : QPointF(0, -box.height() / 2 - 6)));
        scribe.label(box, rulerText);
    }
    if (!time.isEmpty()) {
        QRectF box = scribe.boxFor(time);
        box.moveTopRight(free.topRight());
        scribe.label(box, time);
    }
    if (!barText.isEmpty()) {
        const QPointF half(barLength * area.width() / 2, 0);
        QRectF box = scribe.boxFor(barText);
        box.setWidth(std::max(box.width(), 2 * half.x() + 12));
        box.moveBottomRight(free.bottomRight() - QPointF(0, 10));
        scribe.label(box, barText);
        const QPointF middle(box.center().x(), box.bottom() + 5);
        scribe.measure({middle - half, middle + half});
        free.setRight(box.left() - kEdgeGap);
    }
    QRectF box(QPointF(free.left(), free.bottom() - kLegendSize.height()), kLegendSize);
    for (const Legend& legend : legends) {
        if (box.right() > free.right() && box.left() > free.left())
            box.moveBottomLeft({free.left(), box.top() - 4});
        scribe.legend(box, legend);
        box.translate(box.width() + 4, 0);
    }
    return (area.height() - box.top()) * textSize;
}

} // namespace meniscus::gpu
