#include "ui/help/page_view.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QPainter>
#include <QScrollBar>
#include <QSvgRenderer>
#include <QTextBlock>
#include <QTextTable>

namespace meniscus::ui {
namespace {

constexpr int kPageMargin = 18;
constexpr double kWidestPicture = 760;
constexpr int kDrawingPixels = 1520;

/// On white, as figures are drawn for paper.
QImage drawingAt(const QString& path)
{
    QSvgRenderer drawing(path);
    if (!drawing.isValid())
        return {};
    QImage image(drawing.defaultSize().scaled(kDrawingPixels, kDrawingPixels, Qt::KeepAspectRatio),
                 QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    drawing.render(&painter);
    return image;
}

QColor shadeOf(const QPalette& palette, float opacity)
{
    QColor ink = palette.color(QPalette::Text);
    ink.setAlphaF(opacity);
    return ink;
}

void mergeFormat(QTextDocument* document, int position, int length, const QTextCharFormat& format)
{
    QTextCursor cursor(document);
    cursor.setPosition(position);
    cursor.setPosition(position + length, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(format);
}

} // namespace

PageView::PageView()
{
    setAccessibleName("Page");
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
}

void PageView::showPage(const ManualPage& page)
{
    m_page = page;
    setMarkdown(page.markdown);
    QTextCursor whole(document());
    whole.beginEditBlock(); // so that it is laid out once
    QTextFrameFormat frame = document()->rootFrame()->frameFormat();
    frame.setMargin(kPageMargin);
    document()->rootFrame()->setFrameFormat(frame);
    styleText();
    styleTables();
    fitPictures();
    whole.endEditBlock();
    moveCursor(QTextCursor::Start);
    document()->documentLayout()->documentSize(); // or the scroll bar would not reach its end yet
    verticalScrollBar()->setValue(0);
}

bool PageView::scrollToHeading(const QString& anchor)
{
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0 || anchorOfHeading(block.text()) != anchor)
            continue;
        setTextCursor(QTextCursor(block));
        verticalScrollBar()->setValue(int(document()->documentLayout()->blockBoundingRect(block).top()) - 8);
        return true;
    }
    return false;
}

QVariant PageView::loadResource(int type, const QUrl& name)
{
    if (type != QTextDocument::ImageResource)
        return {};
    const QString path = ':' + m_page.url.resolved(name).path();
    return path.endsWith(".svg") ? drawingAt(path) : QImage(path);
}

void PageView::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

void PageView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() != QEvent::PaletteChange || m_page.markdown.isEmpty())
        return;
    const int scrolled = verticalScrollBar()->value();
    showPage(m_page);
    verticalScrollBar()->setValue(scrolled);
}

void PageView::styleText()
{
    QTextCharFormat link, code;
    link.setForeground(palette().link());
    code.setFontPointSize(0.95 * font().pointSizeF());
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(block.position() == 0 ? 0 : 20);
            format.setBottomMargin(6);
        } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(shadeOf(palette(), 0.06f));
            format.setNonBreakableLines(false);
        }
        cursor.setBlockFormat(format);
        for (const auto& [start, length, own] : block.textFormats()) {
            if (own.isAnchor())
                mergeFormat(document(), block.position() + start, length, link);
            if (own.fontFixedPitch() && format.headingLevel() == 0)
                mergeFormat(document(), block.position() + start, length, code);
        }
    }
}

void PageView::styleTables()
{
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (!table)
            continue;
        QTextTableFormat format = table->format();
        format.setBorder(0);
        format.setCellSpacing(0);
        format.setCellPadding(5);
        format.setTopMargin(6);
        format.setBottomMargin(10);
        table->setFormat(format);
        for (int place = 0; place < table->rows() * table->columns(); ++place) {
            QTextTableCell cell = table->cellAt(place / table->columns(), place % table->columns());
            QTextTableCellFormat lined = cell.format().toTableCellFormat();
            lined.setBottomBorder(1);
            lined.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            lined.setBottomBorderBrush(shadeOf(palette(), cell.row() == 0 ? 0.45f : 0.15f));
            lined.setRightPadding(14);
            cell.setFormat(lined);
        }
    }
}

/// The pictures of one paragraph share its width.
void PageView::fitPictures()
{
    // As if there were a scroll bar, whose coming and going would otherwise resize them without end.
    const double room =
        std::min(width() - verticalScrollBar()->sizeHint().width() - 2.0 * kPageMargin - 4, kWidestPicture);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QList<QTextLayout::FormatRange> pictures = block.textFormats();
        pictures.removeIf([](const auto& range) { return !range.format.isImageFormat(); });
        for (const auto& [start, length, own] : std::as_const(pictures)) {
            QTextImageFormat format = own.toImageFormat();
            const auto image =
                document()->resource(QTextDocument::ImageResource, format.name()).value<QImage>();
            const double fitted =
                std::clamp(room / double(pictures.size()) - 6, 1.0, std::max(image.width(), 1) + 0.0);
            if (format.width() == fitted)
                continue;
            format.setWidth(fitted);
            mergeFormat(document(), block.position() + start, length, format);
        }
    }
}

} // namespace meniscus::ui
