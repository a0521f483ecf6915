#include "ui/inspector/optional_editor.h"

#include "core/text.h"
#include "ui/controls.h"

#include <QCheckBox>
#include <QLayout>

namespace meniscus::ui {
namespace {

Knob alwaysGiven(Knob knob)
{
    knob.optional = false;
    return knob;
}

} // namespace

OptionalEditor::OptionalEditor(const Knob& knob)
    : KnobEditor(knob),
      m_givenKnob(alwaysGiven(knob)),
      m_isGiven(new QCheckBox),
      m_given(create(m_givenKnob)),
      m_meaning(new NoteLabel)
{
    layout()->setSpacing(2);
    add(m_isGiven, 0, "is given");
    m_isGiven->setToolTip("Tick it to give a value");
    m_given->setObjectName({});
    m_given->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout()->addWidget(m_given);
    m_meaning->setNote(knob.leftOutMeaning.isEmpty() ? toText(leftOut()) : knob.leftOutMeaning);
    m_meaning->setMinimumHeight(m_given->sizeHint().height()); // so that a tick moves no row
    layout()->addWidget(m_meaning);

    connect(m_isGiven, &QCheckBox::clicked, this,
            [this](bool isGiven) { isGiven ? emit valueWanted() : emit edited(leftOut()); });
    connect(m_given, &KnobEditor::edited, this, &KnobEditor::edited);
    connect(m_given, &KnobEditor::previewed, this, &KnobEditor::previewed);
    connect(m_given, &KnobEditor::draggingChanged, this, &KnobEditor::draggingChanged);
}

OptionalEditor::~OptionalEditor()
{
    delete m_given; // before the knob that it refers to
}

void OptionalEditor::setValue(const Value& value)
{
    const bool isGiven = !knob().isLeftOut(value);
    if (!isGiven && m_given->isAncestorOf(focusWidget()) && focusWidget()->hasFocus())
        m_isGiven->setFocus();
    m_isGiven->setChecked(isGiven);
    m_given->setVisible(isGiven);
    m_meaning->setVisible(!isGiven);
    if (isGiven)
        m_given->setValue(value);
}

void OptionalEditor::setAutomaticValue(const Value& value)
{
    const auto* number = std::get_if<double>(&value);
    const QString shown = toReadableText(number ? Value(roundedToDigits(*number, 3)) : value);
    m_meaning->setNote(knob().isLeftOut(value) ? "Automatic" : "Automatic (" + shown + ')');
}

} // namespace meniscus::ui
