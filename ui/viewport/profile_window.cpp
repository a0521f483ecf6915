#include "ui/viewport/profile_window.h"

#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "ui/chart/chart_view.h"
#include "ui/chart/export_dialog.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabBar>

namespace meniscus::ui {

ProfileWindow::ProfileWindow(const Lab& lab, RendererVisit visit, QWidget* parent)
    : QDialog(parent, Qt::Tool),
      m_visit(std::move(visit)),
      m_tabs(new QTabBar),
      m_view(new ChartView("Profile along the ruler"))
{
    constexpr int kProfileWaitMs = 200;
    setWindowTitle("Profile Along the Ruler");
    m_tabs->setAccessibleName("Quantity");
    m_tabs->setDrawBase(false);
    auto* save = new QPushButton("&Export…");
    auto* top = new QHBoxLayout;
    top->addWidget(m_tabs);
    top->addStretch();
    top->addWidget(save);
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(m_view, 1);
    resize(QSize(36, 20) * fontMetrics().height());

    connect(m_tabs, &QTabBar::currentChanged, this, &ProfileWindow::showChosen);
    connect(save, &QPushButton::clicked, this, [this, &lab] {
        const Chart chart = m_view->filtered(m_view->chart());
        ExportDialog({chart, fileStemFor(lab.preset().name + ' ' + chart.y.label + " profile")}, this).exec();
    });
    m_wait.setSingleShot(true);
    m_wait.setInterval(kProfileWaitMs);
    m_wait.callOnTimeout(this, &ProfileWindow::ask);
}

void ProfileWindow::refreshSoon()
{
    if (isVisible() && !m_wait.isActive())
        m_wait.start();
}

void ProfileWindow::ask()
{
    if (std::exchange(m_isAsking, true)) {
        refreshSoon();
        return;
    }
    m_visit(*this, [this](gpu::Renderer* renderer, const Preset& preset) {
        return [this, charts = renderer ? renderer->profiles(preset) : std::vector<Chart>()] {
            showCharts(charts);
        };
    });
}

void ProfileWindow::showCharts(const std::vector<Chart>& charts)
{
    m_isAsking = false;
    if (charts.empty())
        return; // the next picture asks again
    m_charts = charts;
    while (m_tabs->count() < std::ssize(charts))
        m_tabs->addTab(charts[m_tabs->count()].y.label);
    showChosen();
}

void ProfileWindow::showChosen()
{
    if (const int chosen = m_tabs->currentIndex(); chosen >= 0 && chosen < std::ssize(m_charts))
        m_view->setChart(m_charts[chosen]);
}

} // namespace meniscus::ui
