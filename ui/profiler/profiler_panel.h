// The profiler: its charts and its table, as tabs or all at once.
#pragma once

#include "ui/profiler/pass_table.h"
#include "ui/profiler/profile_model.h"
#include "ui/profiler/thread_share.h"

#include <QTimer>
#include <QWidget>

#include <array>

class QGridLayout;
class QMenu;
class QTabBar;

namespace meniscus::ui {

class ChartView;
class NoteLabel;
struct ChartExport;

/// Its menu and its exports are in profiler_commands.cpp.
class ProfilerPanel : public QWidget
{
    Q_OBJECT

public:
    enum Page { TimelinePage, PassesPage, ComparePage, ResidualPage, PageCount };

    explicit ProfilerPanel(Lab& lab);
    ~ProfilerPanel() override;

    /// For the menu bar, which makes its shortcuts work.
    QMenu* menu() const { return m_menu; }
    /// For captions.
    void setDevice(const QString& name) { m_device = name; }
    ProfileModel& model() { return m_model; }
    void showPage(Page page);
    /// Of the current page.
    ChartExport chartToExport() const;

    QSize sizeHint() const override { return {640, 190}; }

signals:
    void pageWanted();
    /// For the bars of the comparison, and their notes.
    void roomWanted();
    void allAtOnceToggled(bool all);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addPages();
    void addCommands();
    void addViewCommands();
    QLayout* createBar();
    void connectNavigation();
    void arrangePages();
    void scheduleRefresh();
    void tick();
    void refresh(int page);
    void refreshAll();
    Chart chartOf(int page, int points) const;

    Lab& m_lab;
    ProfileModel m_model{m_lab};
    PassTable m_table;
    ThreadShare m_share;
    QString m_device;

    QMenu* m_menu;
    QList<QAction*> m_barActions;
    QAction* m_showAll = nullptr;
    QTabBar* m_tabs;
    NoteLabel* m_note;
    QGridLayout* m_grid;
    std::array<QWidget*, PageCount> m_pages{};
    std::array<ChartView*, PageCount> m_views{}; ///< the table's is null

    bool m_isWide = true;
    QTimer m_timer;
    int m_ticks = 0;
    int m_staleTicks = 0; ///< until every page has shown the newest data
};

} // namespace meniscus::ui
