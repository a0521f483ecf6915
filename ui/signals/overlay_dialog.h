// Asks for a measured file, its columns, and their scales and shifts, and shows the result as they change.
#pragma once

#include "core/profile/overlay.h"

#include <QDialog>

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace meniscus::ui {

class ChartView;

class OverlayDialog : public QDialog
{
public:
    /// `chart` is a metric's, and `overlay` is what lies over it so far.
    OverlayDialog(Chart chart, const std::optional<Overlay>& overlay, QWidget* parent);

    /// Once accepted, nothing means that the user has removed it.
    const std::optional<Overlay>& overlay() const { return m_overlay; }

    void accept() override;

private:
    struct AxisRow
    {
        QComboBox* column = nullptr;
        QLineEdit* scale = nullptr;
        QLineEdit* shift = nullptr;
        QString unit; ///< the chart's

        void show(const Overlay::Axis& axis) const;
    };

    void addFileRow(QGridLayout& grid);
    AxisRow addAxisRow(QGridLayout& grid, const QString& name, const QString& unit);
    void load();
    void listColumns();
    void takeColumn(const AxisRow& row, size_t column);
    Overlay::Axes typedAxes() const;
    void showResult();

    Chart m_chart;
    QString m_loadedPath;
    QString m_loadProblem;
    std::shared_ptr<const MeasuredTable> m_table;
    std::optional<Overlay> m_overlay;

    ChartView* m_preview;
    QLineEdit* m_path;
    std::array<AxisRow, 2> m_rows;
    QLabel* m_notes;
};

} // namespace meniscus::ui
