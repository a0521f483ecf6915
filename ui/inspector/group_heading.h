// The heading of a group of rows, which a click folds and unfolds.
#pragma once

#include <QToolButton>

namespace meniscus::ui {

class GroupHeading : public QToolButton
{
public:
    explicit GroupHeading(const QString& name);

    bool isOpen() const { return m_isOpen; }
    void setOpen(bool open);
    /// A few faint words beside the name while it is folded, such as why it is.
    void setNote(const QString& note);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool m_isOpen = false;
    QString m_note;
};

} // namespace meniscus::ui
