// The fields for a figure's texts, its legend and its ranges.
#pragma once

#include "ui/chart/figure_edits.h"

#include <QScrollArea>

class QFormLayout;

namespace meniscus::ui {

class FigureForm : public QScrollArea
{
    Q_OBJECT

public:
    /// Both must outlive it.
    FigureForm(const Chart& figure, FigureEdits& edits);

    /// Shows the edits anew.
    void rebuild();

signals:
    void changed();

private:
    void addTexts(QFormLayout& form, FigureEdits::Part part);
    void addRange(QFormLayout& form, const Chart::Axis& axis, const QString& name);

    const Chart& m_figure;
    FigureEdits& m_edits;
};

} // namespace meniscus::ui
