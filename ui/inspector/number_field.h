// A field that shows a number readably, keeps it exactly, and reads it alike in every locale.
#pragma once

#include "core/model/knob.h"

#include <QLineEdit>

namespace meniscus::ui {

/// A spin box would round 1e-5 to 0.00, follow the locale, and take the wheel from the panel around it.
/// A number that is shown rounded starts with a ≈, and stays what it is unless it is edited.
class NumberField : public QLineEdit
{
    Q_OBJECT

public:
    /// With a `zeroName`, 0 is shown as that word, and the word is read as 0.
    explicit NumberField(bool whole, const QString& zeroName = {});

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
    QString m_zeroName;
    double m_number = 0;
};

} // namespace meniscus::ui
