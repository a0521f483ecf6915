#include "ui/inspector/knob_editor.h"

#include "ui/inspector/number_field.h"
#include "ui/inspector/slider_scale.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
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

class NumberEditor : public KnobEditor
{
public:
    explicit NumberEditor(const Knob& knob)
        : KnobEditor(knob), m_field(new NumberField(knob.type == Knob::Type::Integer))
    {
        const double span = knob.sliderMax - knob.sliderMin;
        const bool isCoarse = knob.type == Knob::Type::Integer && !knob.logarithmic && span >= 1;
        m_slider->setRange(0, kSliderSteps);
        m_slider->setSingleStep(std::max(isCoarse ? int(kSliderSteps / span) : 0, kSliderSteps / 100));
        m_slider->setPageStep(kSliderSteps / 10);
        m_slider->setTracking(knob.effect != Knob::Effect::Restart);
        m_slider->setMinimumWidth(48);
        addEndName(0);
        add(m_slider, 1, "slider");
        addEndName(1);
        add(m_field, 0);
        setFocusProxy(m_field);

        connect(m_field, &NumberField::committed, this, [this] { emit edited(m_field->value()); });
        connect(m_slider, &QSlider::sliderMoved, this,
                [this](int position) { m_field->setNumber(sliderValue(this->knob(), position)); });
        connect(m_slider, &QSlider::valueChanged, this,
                [this](int position) { emit edited(sliderValue(this->knob(), position)); });
        // A drag that ends where it began changes no value, but has left its preview in the field.
        connect(m_slider, &QSlider::sliderReleased, this, [this] { m_field->setNumber(m_number); });
    }

    void setValue(const Value& value) override
    {
        m_number = std::get<double>(value);
        m_field->setNumber(m_number);
        // Where neighbouring positions round to one value, snapping back would trap the arrow keys.
        if (m_slider->isSliderDown() || sliderValue(knob(), m_slider->value()) == m_number)
            return;
        const QSignalBlocker quiet(m_slider);
        m_slider->setValue(sliderPosition(knob(), m_number));
    }

private:
    void addEndName(qsizetype end)
    {
        if (end >= knob().sliderEnds.size())
            return;
        auto* name = new QLabel(knob().sliderEnds[end]);
        QFont small = name->font();
        small.setPointSizeF(small.pointSizeF() * 0.8);
        name->setFont(small);
        mute(*name);
        layout()->addWidget(name);
    }

    QSlider* m_slider = new QSlider(Qt::Horizontal);
    NumberField* m_field;
    double m_number = 0;
};

class VectorEditor : public KnobEditor
{
public:
    explicit VectorEditor(const Knob& knob) : KnobEditor(knob)
    {
        for (qsizetype axis = 0; axis < std::get<QList<double>>(knob.defaultValue).size(); ++axis) {
            auto* field = m_fields.emplace_back(new NumberField(false));
            add(field, 1, QString("xyzw").mid(axis, 1));
            connect(field, &NumberField::committed, this, [this] { emit edited(typed()); });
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

void KnobEditor::add(QWidget* control, int stretch, const QString& part)
{
    control->setAccessibleName((m_knob.label + ' ' + part).trimmed());
    control->setFocusPolicy(Qt::StrongFocus);
    if (stretch == 0)
        control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    control->installEventFilter(this);
    static_cast<QHBoxLayout*>(layout())->addWidget(control, stretch);
    if (!focusProxy())
        setFocusProxy(control);
}

bool KnobEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::Wheel)
        return QWidget::eventFilter(watched, event);
    // The wheel scrolls the panel, and never changes the control that passes under the pointer.
    event->ignore();
    return true;
}

} // namespace meniscus::ui
