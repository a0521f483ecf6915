#include "ui/presets/preset_delegate.h"

#include "ui/presets/preset_model.h"
#include "ui/presets/thumbnails.h"
#include "ui/theme.h"

#include <QPainter>
#include <QTextLayout>

namespace meniscus::ui {
namespace {

constexpr int kRowPadding = 5;

QFont smallerFont(QFont font)
{
    if (font.pointSizeF() > 0)
        font.setPointSizeF(0.88 * font.pointSizeF());
    return font;
}

QColor faded(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

void paintHeading(QPainter& painter, const QStyleOptionViewItem& option, const QString& title)
{
    QFont font = option.font;
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(option.palette.text().color());
    painter.drawText(option.rect.adjusted(kRowPadding + 14, 0, 0, 0), Qt::AlignVCenter, title);

    const QPointF middle(option.rect.left() + kRowPadding + 5, QRectF(option.rect).center().y());
    const QPolygonF open{{-3.5, -1.5}, {0, 2}, {3.5, -1.5}};
    const QPolygonF shut{{-1.5, -3.5}, {2, 0}, {-1.5, 3.5}};
    painter.setPen(QPen(faded(option.palette.text().color(), 0.7f), 1.4));
    painter.drawPolyline((option.state.testFlag(QStyle::State_Open) ? open : shut).translated(middle));
}

void paintThumbnail(QPainter& painter, const QRect& box, const QImage& image, const QPalette& palette)
{
    painter.setPen(Qt::NoPen);
    if (image.isNull()) {
        painter.setBrush(faded(palette.text().color(), 0.08f));
        painter.drawRoundedRect(box, 3, 3);
        themedIcon("droplet").paint(&painter, {box.center() - QPoint(9, 9), QSize(20, 20)}, Qt::AlignCenter,
                                    QIcon::Disabled);
        return;
    }
    const double ratio = painter.device()->devicePixelRatio();
    QBrush picture(image.scaled(box.size() * ratio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    picture.setTransform(QTransform::fromTranslate(box.x(), box.y()).scale(1 / ratio, 1 / ratio));
    painter.setBrush(picture);
    painter.drawRoundedRect(box, 3, 3);
}

void paintTwoLines(QPainter& painter, const QRect& box, const QString& text)
{
    QTextLayout layout(text, painter.font());
    layout.beginLayout();
    QTextLine first = layout.createLine();
    first.setLineWidth(box.width());
    layout.endLayout();
    const QString rest =
        painter.fontMetrics().elidedText(text.mid(first.textLength()), Qt::ElideRight, box.width());
    painter.drawText(box, Qt::AlignTop, text.left(first.textLength()) + '\n' + rest);
}

void paintPreset(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index)
{
    const QRect inner = option.rect.adjusted(kRowPadding, kRowPadding, -kRowPadding, -kRowPadding);
    const QRect picture(inner.topLeft(), kThumbnailSize.scaled(inner.size(), Qt::KeepAspectRatio));
    paintThumbnail(painter, picture, index.data(Qt::DecorationRole).value<QImage>(), option.palette);

    const QColor ink = option.palette.text().color();
    const QRect text = inner.adjusted(picture.width() + 7, -1, 0, 2);
    QRect title(text.topLeft(), QSize(text.width(), option.fontMetrics.height()));
    if (!index.data(PresetModel::BuiltInRole).toBool()) {
        themedIcon("user").paint(&painter, {title.right() - 12, title.center().y() - 6, 13, 13});
        title.adjust(0, 0, -16, 0);
    }
    QFont font = option.font;
    font.setBold(index.data(PresetModel::RunningRole).toBool());
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(title, Qt::AlignTop,
                     painter.fontMetrics().elidedText(index.data().toString().simplified(), Qt::ElideRight,
                                                      title.width()));
    painter.setFont(smallerFont(option.font));
    painter.setPen(faded(ink, 0.7f));
    paintTwoLines(painter, text.adjusted(0, title.height(), 0, 0),
                  index.data(Qt::AccessibleDescriptionRole).toString().left(400).simplified());
}

} // namespace

void PresetDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const QColor accent = option.palette.color(QPalette::Active, QPalette::Highlight);
    const float tint = index.data(PresetModel::RunningRole).toBool()    ? 0.25f
                       : option.state.testFlag(QStyle::State_MouseOver) ? 0.1f
                                                                        : 0.0f;
    painter->fillRect(option.rect, option.palette.base());
    painter->setBrush(faded(accent, tint));
    painter->setPen(option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_HasFocus)
                        ? QPen(accent)
                        : QPen(Qt::NoPen));
    painter->drawRoundedRect(QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4);
    if (index.parent().isValid())
        paintPreset(*painter, option, index);
    else
        paintHeading(*painter, option, index.data().toString());
    painter->restore();
}

QSize PresetDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const int description =
        index.parent().isValid() ? 2 * QFontMetrics(smallerFont(option.font)).height() - 2 : 0;
    return {0, option.fontMetrics.height() + description + 2 * kRowPadding};
}

} // namespace meniscus::ui
