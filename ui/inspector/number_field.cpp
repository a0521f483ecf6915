#include "ui/inspector/number_field.h"

#include "core/text.h"

#include <QKeyEvent>
#include <QRegularExpression>

namespace meniscus::ui {
namespace {

constexpr int kFieldPadding = 10;

} // namespace

NumberField::NumberField(bool whole, const QString& zeroName) : m_whole(whole), m_zeroName(zeroName)
{
    connect(this, &QLineEdit::textEdited, this, &NumberField::retyped);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (text() != m_shown)
            emit committed();
        setModified(false);
    });
}

void NumberField::setNumber(double number)
{
    m_number = number;
    const auto marked = [number](const QString& text) {
        return typedNumber(text) == number ? text : "≈" + text;
    };
    m_shown = number == 0 && !m_zeroName.isEmpty() ? m_zeroName : marked(readableNumber(number));
    const auto fits = [this] { return fontMetrics().horizontalAdvance(m_shown) <= width() - kFieldPadding; };
    for (int digits = 9; digits > 0 && number != 0 && !hasFocus() && !fits(); --digits)
        if (const QString brief = marked(QString::number(number, 'g', digits)); brief.size() < m_shown.size())
            m_shown = brief; // -9.81 gains nothing as ≈-1e+01
    setText(m_shown);
    setCursorPosition(0); // of a long number, the first digits are the ones to see
}

Value NumberField::value() const
{
    if (text() == m_shown)
        return m_number;
    // An empty field asks for nothing in particular.
    if (const QString word = text().trimmed().toLower();
        !m_zeroName.isEmpty() && (word == m_zeroName || word.isEmpty()))
        return 0.0;
    // In a whole number these can only be groups of digits, and neither "10,000" nor "10.000" is 10.
    static const QRegularExpression grouped(R"([.,]\d{3})");
    const std::optional<double> number = typedNumber(text().remove(u'≈'));
    return number && !(m_whole && text().contains(grouped)) ? Value(*number) : Value(text());
}

QSize NumberField::sizeHint() const
{
    return {fontMetrics().horizontalAdvance("≈0.00000") + kFieldPadding, QLineEdit::sizeHint().height()};
}

void NumberField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        setNumber(m_number);
        emit retyped();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void NumberField::focusInEvent(QFocusEvent* event)
{
    showUnlessTyping();
    QLineEdit::focusInEvent(event);
}

void NumberField::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason)
        showUnlessTyping();
}

void NumberField::resizeEvent(QResizeEvent* event)
{
    QLineEdit::resizeEvent(event);
    if (!hasFocus())
        showUnlessTyping();
}

void NumberField::showUnlessTyping()
{
    if (text() != m_shown)
        return;
    const bool isSelected = selectedText() == text();
    setNumber(m_number);
    if (isSelected)
        selectAll();
}

} // namespace meniscus::ui
