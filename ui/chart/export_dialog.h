// Asks for a figure's file and size, with a preview, and exports it.
#pragma once

#include "ui/chart/chart_export.h"

#include <QDialog>

#include <functional>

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

/// It stays open if the export fails, and says why. It remembers the folder, the format and the size.
class ExportDialog : public QDialog
{
public:
    ExportDialog(ChartExport what, QWidget* parent);

    static FigureSize rememberedSize();

    void accept() override;

private:
    void addFileRow(QFormLayout& form);
    void addSizeRow(QFormLayout& form);
    FigureSize figureSize() const;
    QString path() const;
    void showPreview();
    void finish(const std::function<void()>& action);

    ChartExport m_what;
    QLineEdit* m_path;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_resolution;
    QLabel* m_preview;
    QLabel* m_problem;
    QString m_mayReplace;
};

} // namespace meniscus::ui
