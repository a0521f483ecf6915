// The control for one knob, chosen by the knob's type.
#pragma once

#include "core/model/knob.h"

#include <QWidget>

class QLineEdit;

namespace meniscus::ui {

/// It proposes values, and shows whichever it is then given.
class KnobEditor : public QWidget
{
    Q_OBJECT

public:
    /// The knob must outlive the editor, which is named after its key.
    static KnobEditor* create(const Knob& knob);

    virtual void setValue(const Value& value) = 0;
    /// Tells the editor of an optional knob what it comes to while it is left out, or with leftOut(), that
    /// this is not known.
    virtual void setAutomaticValue(const Value& /*value*/) {}

signals:
    /// The value is not checked yet.
    void edited(const meniscus::Value& value);
    /// What edited() would give if the slider were let go, or the typing ended, now.
    void previewed(const meniscus::Value& value);
    /// An optional field that is left out is to get a value, which only its owner can choose.
    void valueWanted();
    /// For Lab::setDragging().
    void draggingChanged(bool dragging);

protected:
    explicit KnobEditor(const Knob& knob);

    const Knob& knob() const { return m_knob; }
    /// Names a control, and keeps the wheel and the window's keys from it.
    void adopt(QWidget* control, const QString& part);
    /// Adopts a control, and puts it at the end of the row. `part` tells it from the others for a screen
    /// reader.
    void add(QWidget* control, int stretch, const QString& part = {});

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool leavesToWindow(const QLineEdit& field, const QKeyEvent& key) const;

    const Knob& m_knob;
    bool m_isEntered = false; ///< Return was the last thing done in the field
};

/// As Knob::checked(), but a refusal names the label that a form shows.
Value checkedByLabel(Knob knob, const Value& value);

} // namespace meniscus::ui
