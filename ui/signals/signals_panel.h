// The Signals dock: what the current run and its ghosts have measured.
#pragma once

#include "ui/signals/signal_model.h"

#include <QTimer>
#include <QWidget>

class QMenu;
class QTabBar;

namespace meniscus::ui {

class ChartView;
class NoteLabel;
class SignalList;
class StatisticsTable;
struct ChartExport;

class SignalsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit SignalsPanel(Lab& lab);

    /// For the menu bar, which makes its shortcuts work.
    QMenu* menu() const { return m_menu; }
    SignalModel& model() { return *m_model; }
    void showView(SignalModel::View view);
    ChartExport chartToExport() const;

    QSize sizeHint() const override { return {640, 190}; }

signals:
    /// With room for so many plots.
    void wanted(int plots);
    void wantedBeside(const meniscus::PastRun& run);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* createBar();
    void connectChart();
    void zoom(double factor, double around, double by);
    void goToPlace(QPointF position);
    void askForOverlay();
    void askForRoom();
    /// Whether the view always has a table of its figures under it.
    bool hasOwnTable() const;
    void followTime();
    void refresh();
    SignalModel::View view() const;

    Lab& m_lab;
    SignalModel* m_model;
    QMenu* m_menu;
    QTabBar* m_tabs;
    NoteLabel* m_note;
    SignalList* m_list;
    ChartView* m_chart;
    StatisticsTable* m_table;
    QAction* m_statistics = nullptr;
    std::optional<Interval> m_frequencies; ///< while a spectrum is zoomed
    Moment m_shownEnd;
    bool m_isStale = false;
    QTimer m_timer;
};

} // namespace meniscus::ui
