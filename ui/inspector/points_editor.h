// The control for a list of points: a row of coordinates for each, with buttons that add and remove one.
#pragma once

#include "ui/inspector/knob_editor.h"

class QToolButton;

namespace meniscus::ui {

class NumberField;

/// The list is taken as a closed ring, so a point that is added after the last lies on the way to the first.
class PointsEditor : public KnobEditor
{
public:
    explicit PointsEditor(const Knob& knob);

    void setValue(const Value& value) override;

private:
    struct Row
    {
        QWidget* line;
        QList<NumberField*> fields;
    };

    void addRow();
    QToolButton* makeButton(const QString& text, const QString& purpose, qsizetype point);
    void commit(qsizetype point, qsizetype axis);
    void insertAfter(qsizetype point);
    void remove(qsizetype point);

    QWidget* m_lines;
    QWidget* m_lastControl = nullptr;
    QList<Row> m_rows; ///< Spare ones are hidden and not deleted, as one of them may be what led to the edit.
    PointList m_points;
};

} // namespace meniscus::ui
