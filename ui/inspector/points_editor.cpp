#include "ui/inspector/points_editor.h"

#include "core/text.h"
#include "ui/inspector/number_field.h"

#include <QBoxLayout>
#include <QToolButton>

namespace meniscus::ui {

PointsEditor::PointsEditor(const Knob& knob) : KnobEditor(knob), m_lines(new QWidget)
{
    auto* column = new QVBoxLayout(m_lines);
    column->setContentsMargins({});
    column->setSpacing(2);
    layout()->addWidget(m_lines);
    addRow(); // so that the form has a control to put into its tab order, which later rows follow
}

void PointsEditor::setValue(const Value& value)
{
    m_points = std::get<PointList>(value);
    while (m_rows.size() < m_points.size())
        addRow();
    for (qsizetype point = 0; point < m_rows.size(); ++point) {
        m_rows[point].line->setVisible(point < m_points.size());
        for (qsizetype axis = 0; point < m_points.size() && axis < knob().components; ++axis)
            m_rows[point].fields[axis]->setNumber(m_points[point][axis]);
    }
}

void PointsEditor::addRow()
{
    const qsizetype point = m_rows.size();
    Row& row = m_rows.emplace_back(Row{new QWidget, {}});
    m_lines->layout()->addWidget(row.line);
    auto* line = new QHBoxLayout(row.line);
    line->setContentsMargins({});
    line->setSpacing(2);
    const auto append = [&](QWidget* control, int stretch) {
        line->addWidget(control, stretch);
        if (QWidget* before = std::exchange(m_lastControl, control))
            setTabOrder(before, control);
    };
    for (qsizetype axis = 0; axis < knob().components; ++axis) {
        NumberField* field = row.fields.emplace_back(new NumberField(false));
        adopt(field, QString("xyz").mid(axis, 1) + ' ' + QString::number(point + 1));
        append(field, 1);
        connect(field, &NumberField::committed, this, [this, point, axis] { commit(point, axis); });
    }
    QToolButton* more = makeButton("+", "Add a point after point", point);
    QToolButton* less = makeButton("−", "Remove point", point);
    append(more, 0);
    append(less, 0);
    connect(more, &QToolButton::clicked, this, [this, point] { insertAfter(point); });
    connect(less, &QToolButton::clicked, this, [this, point] { remove(point); });
}

QToolButton* PointsEditor::makeButton(const QString& text, const QString& purpose, qsizetype point)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    button->setFixedWidth(fontMetrics().height() + 2);
    adopt(button, {});
    button->setAccessibleName(purpose + ' ' + QString::number(point + 1));
    button->setToolTip(button->accessibleName());
    return button;
}

void PointsEditor::commit(qsizetype point, qsizetype axis)
{
    if (point >= m_points.size())
        return;
    const Value typed = m_rows[point].fields[axis]->value();
    PointList points = m_points;
    const auto* number = std::get_if<double>(&typed);
    if (number)
        points[point][axis] = *number;
    emit edited(number ? Value(points) : typed);
}

void PointsEditor::insertAfter(qsizetype point)
{
    QList<double> middle = m_points[point];
    for (qsizetype axis = 0; axis < middle.size(); ++axis)
        middle[axis] =
            roundedToDigits((middle[axis] + m_points[(point + 1) % m_points.size()][axis]) / 2, 12);
    PointList points = m_points;
    points.insert(point + 1, middle);
    emit edited(points);
}

void PointsEditor::remove(qsizetype point)
{
    PointList points = m_points;
    points.removeAt(point);
    emit edited(points);
}

} // namespace meniscus::ui
