#include "ui/study/case_gallery.h"

#include "ui/study/case_table.h"

#include <QStyledItemDelegate>

namespace meniscus::ui {
namespace {

class PictureDelegate : public QStyledItemDelegate
{
public:
    explicit PictureDelegate(QListView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return m_view.iconSize() + QSize(6, m_view.fontMetrics().height() + 8);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->text = index.data(CaseModel::kKnobsRole).toString();
        option->features |= QStyleOptionViewItem::HasDecoration;
        option->decorationSize = m_view.iconSize();
    }

private:
    const QListView& m_view;
};

} // namespace

CaseGallery::CaseGallery(const CaseTable& table)
{
    setAccessibleName("Pictures of the cases");
    setModel(table.model());
    setSelectionModel(table.selectionModel());
    setSelectionMode(ExtendedSelection);
    setSelectionBehavior(SelectRows);
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setFrameShape(QFrame::NoFrame);
    setItemDelegate(new PictureDelegate(*this));
    connect(this, &QListView::activated, &table, &QTableView::activated);
}

void CaseGallery::resizeEvent(QResizeEvent* event)
{
    constexpr int kUsualWidth = 200;
    const int columns = std::max(viewport()->width() / kUsualWidth, 1);
    setIconSize(CasePictures::kSize.scaled(viewport()->width() / columns - 8, CasePictures::kSize.height(),
                                           Qt::KeepAspectRatio));
    QListView::resizeEvent(event);
}

} // namespace meniscus::ui
