#include "ui/inspector/knob_editor.h"

#include "ui/inspector/number_editor.h"
#include "ui/inspector/number_field.h"
#include "ui/inspector/optional_editor.h"
#include "ui/inspector/points_editor.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QToolButton>

namespace meniscus::ui {
namespace {

class FlagEditor : public KnobEditor
{
public:
    explicit FlagEditor(const Knob& knob) : KnobEditor(knob)
    {
        add(m_box, 1);
        connect(m_box, &QCheckBox::clicked, this, [this](bool checked) { emit edited(checked); });
    }

    void setValue(const Value& value) override { m_box->setChecked(std::get<bool>(value)); }

private:
    QCheckBox* m_box = new QCheckBox;
};

/// A flag that may be left out has three states, which a tick box would not tell apart.
class OptionalFlagEditor : public KnobEditor
{
public:
    explicit OptionalFlagEditor(const Knob& knob) : KnobEditor(knob)
    {
        m_box->addItems({"Automatic", "On", "Off"});
        add(m_box, 1);
        connect(m_box, &QComboBox::activated, this, [this](int index) { emit edited(m_states[index]); });
    }

    void setValue(const Value& value) override { m_box->setCurrentIndex(int(m_states.indexOf(value))); }

    void setAutomaticValue(const Value& value) override
    {
        const bool* isOn = std::get_if<bool>(&value);
        m_box->setItemText(0, !isOn ? "Automatic" : *isOn ? "Automatic (on)" : "Automatic (off)");
    }

private:
    QList<Value> m_states{leftOut(), true, false};
    QComboBox* m_box = new QComboBox;
};

class VectorEditor : public KnobEditor
{
public:
    explicit VectorEditor(const Knob& knob) : KnobEditor(knob)
    {
        for (qsizetype axis = 0; axis < knob.components; ++axis) {
            auto* field = m_fields.emplace_back(new NumberField(false));
            add(field, 1, QString("xyzw").mid(axis, 1));
            connect(field, &NumberField::committed, this, [this] { emit edited(typed()); });
            connect(field, &NumberField::retyped, this, [this] { emit previewed(typed()); });
        }
    }

    void setValue(const Value& value) override
    {
        for (qsizetype axis = 0; axis < m_fields.size(); ++axis)
            m_fields[axis]->setNumber(std::get<QList<double>>(value)[axis]);
    }

private:
    Value typed() const
    {
        QList<double> numbers;
        for (const NumberField* field : m_fields) {
            Value value = field->value();
            if (!std::holds_alternative<double>(value))
                return value;
            numbers.append(std::get<double>(value));
        }
        return numbers;
    }

    QList<NumberField*> m_fields;
};

class ChoiceEditor : public KnobEditor
{
public:
    explicit ChoiceEditor(const Knob& knob) : KnobEditor(knob)
    {
        m_box->addItems(knob.choices);
        add(m_box, 1);
        connect(m_box, &QComboBox::textActivated, this, [this](const QString& word) { emit edited(word); });
    }

    void setValue(const Value& value) override { m_box->setCurrentText(std::get<QString>(value)); }

private:
    QComboBox* m_box = new QComboBox;
};

/// A row of toggles, one for each word.
class ChoicesEditor : public KnobEditor
{
public:
    explicit ChoicesEditor(const Knob& knob) : KnobEditor(knob)
    {
        layout()->setSpacing(1);
        for (const QString& word : knob.choices) {
            auto* toggle = m_toggles.emplace_back(new QToolButton);
            toggle->setText(word);
            toggle->setCheckable(true);
            // The style's own grey for a pressed button would read as "not available".
            connect(toggle, &QToolButton::toggled, this, [toggle](bool isOn) {
                QPalette colors;
                if (isOn) {
                    colors.setColor(QPalette::Button, colors.color(QPalette::Active, QPalette::Highlight));
                    colors.setColor(QPalette::ButtonText,
                                    colors.color(QPalette::Active, QPalette::HighlightedText));
                }
                toggle->setPalette(colors);
            });
            toggle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            add(toggle, 1, word);
            connect(toggle, &QToolButton::clicked, this, [this] { emit edited(chosen()); });
        }
    }

    void setValue(const Value& value) override
    {
        for (qsizetype i = 0; i < m_toggles.size(); ++i)
            m_toggles[i]->setChecked(std::get<QStringList>(value).contains(knob().choices[i]));
    }

private:
    QStringList chosen() const
    {
        QStringList words;
        for (qsizetype i = 0; i < m_toggles.size(); ++i)
            if (m_toggles[i]->isChecked())
                words.append(knob().choices[i]);
        return words;
    }

    QList<QToolButton*> m_toggles;
};

/// Text, and with a button beside it that fills it in, a colour or a file.
class TextEditor : public KnobEditor
{
public:
    explicit TextEditor(const Knob& knob) : KnobEditor(knob)
    {
        add(m_field, 1);
        connect(m_field, &QLineEdit::editingFinished, this, [this] {
            if (m_field->isModified())
                propose(m_field->text());
        });
        if (knob.type == Knob::Type::Text)
            return;
        m_button = new QToolButton;
        m_button->setIcon(themedIcon("open"));
        add(m_button, 0, "chooser");
        connect(m_button, &QToolButton::clicked, this, [this] {
            if (const QString chosen = choose(); !chosen.isEmpty())
                propose(chosen);
        });
    }

    void setValue(const Value& value) override
    {
        m_field->setText(std::get<QString>(value));
        m_field->setCursorPosition(0);
        if (knob().type == Knob::Type::Color) {
            QPixmap swatch(m_button->iconSize());
            swatch.fill(QColor(m_field->text()));
            m_button->setIcon(swatch);
        }
    }

private:
    QString choose()
    {
        if (knob().type == Knob::Type::File)
            return QFileDialog::getOpenFileName(this, knob().label, m_field->text());
        const QColor color = QColorDialog::getColor(QColor(m_field->text()), this, knob().label);
        return color.isValid() ? color.name() : QString();
    }

    void propose(const QString& text)
    {
        const bool isPath = knob().type == Knob::Type::File && !text.isEmpty();
        emit edited(isPath ? QFileInfo(text).absoluteFilePath() : text);
    }

    QLineEdit* m_field = new QLineEdit;
    QToolButton* m_button = nullptr;
};

} // namespace

KnobEditor* KnobEditor::create(const Knob& knob)
{
    if (knob.optional && knob.type == Knob::Type::Flag)
        return new OptionalFlagEditor(knob);
    if (knob.optional)
        return new OptionalEditor(knob);
    switch (knob.type) {
    case Knob::Type::Flag:
        return new FlagEditor(knob);
    case Knob::Type::Integer:
    case Knob::Type::Number:
        return new NumberEditor(knob);
    case Knob::Type::Vector:
        return new VectorEditor(knob);
    case Knob::Type::Choice:
        return new ChoiceEditor(knob);
    case Knob::Type::Choices:
        return new ChoicesEditor(knob);
    case Knob::Type::Points:
        return new PointsEditor(knob);
    case Knob::Type::Color:
    case Knob::Type::Text:
    case Knob::Type::File:
        break;
    }
    return new TextEditor(knob);
}

KnobEditor::KnobEditor(const Knob& knob) : m_knob(knob)
{
    setObjectName(knob.key);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
}

void KnobEditor::adopt(QWidget* control, const QString& part)
{
    control->setAccessibleName((m_knob.label + ' ' + part).trimmed());
    control->setAccessibleDescription(m_knob.help);
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(this);
}

void KnobEditor::add(QWidget* control, int stretch, const QString& part)
{
    adopt(control, part);
    if (stretch == 0)
        control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    static_cast<QHBoxLayout*>(layout())->addWidget(control, stretch);
}

/// A field keeps the undo keys and Ctrl+E only while there is typing in it, and Space only where it may be
/// meant as one.
bool KnobEditor::leavesToWindow(const QLineEdit& field, const QKeyEvent& key) const
{
    if (field.isModified())
        return false;
    if (key.key() == Qt::Key_Space)
        return m_isEntered || m_knob.isNumeric() || m_knob.type == Knob::Type::Points ||
               m_knob.type == Knob::Type::Color;
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
           key.keyCombination() == (Qt::CTRL | Qt::Key_E);
}

bool KnobEditor::eventFilter(QObject* watched, QEvent* event)
{
    const auto* field = qobject_cast<QLineEdit*>(watched);
    if (field && (event->type() == QEvent::FocusOut || event->type() == QEvent::MouseButtonPress))
        m_isEntered = false;
    if (field && event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key != Qt::Key_Control && key != Qt::Key_Shift)
            m_isEntered = key == Qt::Key_Return || key == Qt::Key_Enter;
    }
    const bool isWindowsKey = event->type() == QEvent::ShortcutOverride && field &&
                              leavesToWindow(*field, *static_cast<QKeyEvent*>(event));
    // The wheel scrolls the panel, and never changes the control that passes under the pointer.
    if (event->type() != QEvent::Wheel && !isWindowsKey)
        return QWidget::eventFilter(watched, event);
    event->ignore();
    return true;
}

Value checkedByLabel(Knob knob, const Value& value)
{
    knob.key = knob.label;
    return knob.checked(value);
}

} // namespace meniscus::ui
