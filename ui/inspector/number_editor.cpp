#include "ui/inspector/number_editor.h"

#include "ui/inspector/number_field.h"
#include "ui/inspector/slider_scale.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>

namespace meniscus::ui {

NumberEditor::NumberEditor(const Knob& knob)
    : KnobEditor(knob),
      m_slider(new QSlider(Qt::Horizontal)),
      m_field(new NumberField(knob.type == Knob::Type::Integer, knob.zeroName))
{
    const double span = knob.sliderMax - knob.sliderMin;
    const bool isCoarse = knob.type == Knob::Type::Integer && !knob.logarithmic && span >= 1;
    m_slider->setRange(0, kSliderSteps);
    m_slider->setSingleStep(std::max(isCoarse ? int(kSliderSteps / span) : 0, kSliderSteps / 100));
    m_slider->setPageStep(kSliderSteps / 10);
    m_slider->setTracking(knob.effect != Knob::Effect::Restart);
    adopt(m_slider, "slider");
    auto* column = new QVBoxLayout;
    static_cast<QBoxLayout*>(layout())->addLayout(column, 1);
    column->setSpacing(0);
    column->addWidget(m_slider);
    addEndNames(*column);
    add(m_field, 0);

    connect(m_field, &NumberField::committed, this, [this] { emit edited(m_field->value()); });
    connect(m_field, &NumberField::retyped, this, [this] { emit previewed(m_field->value()); });
    connect(m_slider, &QSlider::sliderPressed, this, [this] {
        m_startPosition = m_slider->value();
        m_startNumber = m_number;
        emit draggingChanged(true);
    });
    connect(m_slider, &QSlider::sliderMoved, this, [this](int position) {
        m_field->setNumber(valueAt(position));
        emit previewed(valueAt(position));
    });
    connect(m_slider, &QSlider::valueChanged, this, [this](int position) { emit edited(valueAt(position)); });
    connect(m_slider, &QSlider::sliderReleased, this, [this] {
        m_slider->setValue(m_slider->sliderPosition()); // a restarting knob applies here
        m_startPosition = -1;
        setValue(m_number); // takes back a preview that came to nothing
        emit draggingChanged(false);
    });
}

void NumberEditor::setValue(const Value& value)
{
    m_number = std::get<double>(value);
    m_field->setNumber(m_number);
    // Where neighbouring positions round to one value, snapping back would trap the arrow keys.
    if (m_slider->isSliderDown() || sliderValue(knob(), m_slider->value()) == m_number)
        return;
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(sliderPosition(knob(), m_number));
}

bool NumberEditor::eventFilter(QObject* watched, QEvent* event)
{
    // Holding the button on the groove repeats a step, and that too is one drag.
    const bool isPress = event->type() == QEvent::MouseButtonPress;
    if (watched == m_slider && !m_slider->isSliderDown() &&
        (isPress || event->type() == QEvent::MouseButtonRelease) &&
        static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton)
        emit draggingChanged(isPress);
    return KnobEditor::eventFilter(watched, event);
}

void NumberEditor::addEndNames(QBoxLayout& column)
{
    if (knob().sliderEnds.isEmpty())
        return;
    auto* ends = new QHBoxLayout;
    column.addLayout(ends);
    for (const QString& end : knob().sliderEnds) {
        auto* name = new QLabel(end);
        QFont small = name->font();
        small.setPointSizeF(small.pointSizeF() * 0.8);
        name->setFont(small);
        mute(*name);
        ends->addWidget(name);
    }
    ends->insertStretch(1);
}

double NumberEditor::valueAt(int position) const
{
    // The mouse can't hit every position, so the start takes in a pixel to each side.
    const bool isBack =
        m_startPosition >= 0 && std::abs(position - m_startPosition) * m_slider->width() <= kSliderSteps;
    return isBack ? m_startNumber : sliderValue(knob(), position);
}

} // namespace meniscus::ui
