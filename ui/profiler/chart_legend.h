// A legend with a figure for each series. It wraps into columns, where Qt's own would cut a dozen names
// short.
#pragma once

#include <QFont>
#include <QGraphicsItem>

namespace meniscus::ui {

class ChartLegend : public QGraphicsItem
{
public:
    struct Entry
    {
        QString name;
        QString figure;
        QColor color;
        bool isLine = false;
    };

    using QGraphicsItem::QGraphicsItem;

    void setLook(const QColor& ink, const QFont& font);
    void setEntries(const QString& heading, std::vector<Entry> entries);

    /// Wraps the entries to fit this height, and returns the width that they then take.
    double arrange(double height);

    QRectF boundingRect() const override { return {{}, m_size}; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    QString m_heading;
    std::vector<Entry> m_entries;
    QColor m_ink;
    QFont m_font;
    QSizeF m_cell;
    QSizeF m_size;
    int m_rows = 1;
};

} // namespace meniscus::ui
