// The control for a field that may be left out: a tick box, and beside it the value or what holds without
// one.
#pragma once

#include "ui/inspector/knob_editor.h"

class QCheckBox;

namespace meniscus::ui {

class NoteLabel;

class OptionalEditor : public KnobEditor
{
public:
    explicit OptionalEditor(const Knob& knob);
    ~OptionalEditor() override;

    void setValue(const Value& value) override;
    void setAutomaticValue(const Value& value) override;

private:
    Knob m_givenKnob; ///< the same, but never left out
    QCheckBox* m_isGiven;
    KnobEditor* m_given;
    NoteLabel* m_meaning;
};

} // namespace meniscus::ui
