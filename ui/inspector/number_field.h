// A field that shows a number exactly, and reads it alike in every locale.
#pragma once

#include "core/model/knob.h"

#include <QLineEdit>

namespace meniscus::ui {

/// A spin box would round 1e-5 to 0.00, follow the locale, and take the wheel from the panel around it.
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

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool m_whole;
    double m_number = 0;
};

} // namespace meniscus::ui
