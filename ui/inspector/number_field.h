// A field that shows a number exactly, and reads it alike in every locale.
#pragma once

#include "core/model/knob.h"

#include <QLineEdit>

namespace meniscus::ui {

/// A spin box would round 1e-5 to 0.00, follow the locale, and take the wheel from the panel around it.
/// A number that is too long for the field is shortened, after a ≈, until the field has the focus.
class NumberField : public QLineEdit
{
    Q_OBJECT

public:
    explicit NumberField(bool whole);

    void setNumber(double number);
    /// The number, or else the text that is none, for the knob to refuse.
    Value value() const;

    QSize sizeHint() const override;

signals:
    /// Never for a value that was only looked at.
    void committed();
    /// The typing has changed, or has been taken back.
    void retyped();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showUnlessTyping();

    QString m_shown;
    bool m_whole;
    double m_number = 0;
};

} // namespace meniscus::ui
