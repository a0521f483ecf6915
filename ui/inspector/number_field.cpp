#include "ui/inspector/number_field.h"

#include "core/text.h"

#include <QKeyEvent>

namespace meniscus::ui {

NumberField::NumberField(bool whole) : m_whole(whole)
{
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (text() != exactNumber(m_number))
            emit committed();
    });
}

void NumberField::setNumber(double number)
{
    m_number = number;
    setText(exactNumber(number));
    setCursorPosition(0); // of a long number, the first digits are the ones to see
}

Value NumberField::value() const
{
    // In a whole number a comma can only group digits, and "10,000" must not be read as 10.
    const QString typed = m_whole ? text() : text().replace(',', '.');
    bool isNumber = false;
    const double number = typed.toDouble(&isNumber);
    return isNumber ? Value(number) : Value(text());
}

QSize NumberField::sizeHint() const
{
    return {fontMetrics().horizontalAdvance("0.00000") + 12, QLineEdit::sizeHint().height()};
}

void NumberField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        setNumber(m_number);
    else
        QLineEdit::keyPressEvent(event);
}

} // namespace meniscus::ui
