// A slider beside an exact field.
#pragma once

#include "ui/inspector/knob_editor.h"

class QBoxLayout;
class QSlider;

namespace meniscus::ui {

class NumberField;

class NumberEditor : public KnobEditor
{
public:
    explicit NumberEditor(const Knob& knob);

    void setValue(const Value& value) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addEndNames(QBoxLayout& column);
    double valueAt(int position) const;

    QSlider* m_slider;
    NumberField* m_field;
    double m_number = 0;
    /// Where the present drag began. Coming back there gives the number itself, and not the slider's
    /// rounding.
    int m_startPosition = -1;
    double m_startNumber = 0;
};

} // namespace meniscus::ui
