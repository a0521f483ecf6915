// Plots the flow along the ruler, and follows the run and the ruler as they change.
#pragma once

#include "ui/viewport/renderer_visit.h"

#include <QDialog>
#include <QTimer>

class QTabBar;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class ChartView;

class ProfileWindow : public QDialog
{
public:
    ProfileWindow(const Lab& lab, RendererVisit visit, QWidget* parent);

    /// Asking costs some frames, so it does so only a few times a second, and not while it is hidden.
    void refreshSoon();

private:
    void ask();
    void showCharts(const std::vector<Chart>& charts);
    void showChosen();

    RendererVisit m_visit;
    QTabBar* m_tabs;
    ChartView* m_view;
    std::vector<Chart> m_charts;
    QTimer m_wait;
    bool m_isAsking = false;
};

} // namespace meniscus::ui
