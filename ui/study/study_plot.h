// The chart of a study, under the lists that choose what it shows.
#pragma once

#include "core/study/study_charts.h"
#include "ui/chart/export_dialog.h"
#include "ui/study/errand.h"

class QComboBox;
class QDoubleSpinBox;

namespace meniscus::ui {

class ChartView;

class StudyPlot : public QWidget
{
public:
    /// It takes the gallery, as one of its views.
    explicit StudyPlot(QWidget* gallery);

    /// It keeps the choices that the table still offers.
    void setTable(const StudyTable& table, std::vector<size_t> cases);
    /// The cases whose curves and costs are laid over each other. None stands for all.
    void setCases(std::vector<size_t> cases);

    QAction* exportAction() const { return m_export; }
    ChartExport chartToExport() const;

private:
    /// The views before these are the values of Statistic.
    enum { CurvesView = int(Statistic::Response) + 1, CostsView, PicturesView };

    QWidget* createWindowFields();
    std::optional<Interval> timeWindow() const;
    void listColumns();
    void showResponse(size_t period);
    void refresh();
    void zoom(double factor, double around, double by);
    void showChart(Chart chart);

    std::shared_ptr<const StudyTable> m_table = std::make_shared<StudyTable>();
    std::vector<size_t> m_cases;
    std::optional<Interval> m_range; ///< of time, while curves are zoomed
    QString m_chosenResult;          ///< by the user
    QComboBox* m_result;
    QComboBox* m_kind;
    QComboBox* m_knob;
    QAction* m_export;
    ChartView* m_view;
    QWidget* m_gallery;
    std::array<QDoubleSpinBox*, 2> m_ends{}; ///< of the window of time
    QWidget* m_window = createWindowFields();
    Errand m_errand;
};

} // namespace meniscus::ui
