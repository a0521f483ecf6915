// A knob's label, unit and editor, with the marks for a change and for a restart.
#pragma once

#include "core/model/knob.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace meniscus::ui {

class KnobEditor;

/// It knows no Lab: resetting, like any other edit, leaves through the editor's signals.
class KnobRow : public QWidget
{
public:
    /// The knob must outlive the row.
    explicit KnobRow(const Knob& knob);

    const Knob& knob() const { return m_knob; }
    KnobEditor* editor() const { return m_editor; }

    /// Marks the row if its value is not `original`, and greys it if `values` leave it without effect.
    void mark(const Values& values, const Value& original);
    bool isChanged() const { return m_changed; }
    const QString& inactiveReason() const { return m_reason; }
    /// Neighbours that are greyed for one reason need to give it only once.
    void setReasonShown(bool shown);
    /// Whether each of the words is in the label, the key, the group or the help.
    bool matches(const QStringList& words) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Knob& m_knob;
    QLabel* m_label;
    KnobEditor* m_editor;
    QToolButton* m_reset;
    QLabel* m_reasonLabel;
    Value m_original;
    QString m_reason;
    bool m_changed = false;
};

/// The sign of a knob that restarts the simulation.
QWidget* makeRestartMark();

} // namespace meniscus::ui
