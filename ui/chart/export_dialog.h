// Asks for a figure's file, size and texts, with a preview, and exports it.
#pragma once

#include "ui/chart/chart_export.h"
#include "ui/chart/figure_edits.h"

#include <QDialog>

#include <functional>

class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace meniscus::ui {

struct ChartExport
{
    Chart figure;
    QString fileStem;
    std::function<Chart()> wholeData{};  ///< for CSV, where the figure is thinned
    std::function<QByteArray()> trace{}; ///< for .json, where there is a timeline
};

/// It stays open if the export fails, and says why. It remembers every choice.
class ExportDialog : public QDialog
{
public:
    ExportDialog(ChartExport what, QWidget* parent);

    /// To the clipboard, with the choices that are remembered. It throws.
    static void copy(const ChartExport& what);

    void accept() override;

private:
    void addFileRow(QFormLayout& form);
    void addSizeRow(QFormLayout& form);
    FigureSize figureSize() const;
    QString path() const;
    void showPreview();
    void finish(const std::function<void()>& action);

    ChartExport m_what;
    FigureEdits m_edits{m_what.fileStem};
    QLineEdit* m_path;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_resolution;
    QDoubleSpinBox* m_font;
    QLabel* m_preview;
    QLabel* m_problem;
    QString m_mayReplace;
};

} // namespace meniscus::ui
