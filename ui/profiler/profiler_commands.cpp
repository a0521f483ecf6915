// The profiler's menu and its exports.
#include "core/export/trace.h"
#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "ui/chart/chart_view.h"
#include "ui/chart/export_dialog.h"
#include "ui/controls.h"
#include "ui/profiler/profiler_panel.h"

#include <QActionGroup>
#include <QMenu>
#include <QTabBar>

namespace meniscus::ui {

ChartExport ProfilerPanel::chartToExport() const
{
    const int page = m_tabs->currentIndex();
    const QString subject = m_lab.preset().name + (m_device.isEmpty() ? "" : " on " + m_device);
    ChartExport result{chartOf(page, kFigurePoints),
                       fileStemFor(m_lab.preset().name + ' ' + m_tabs->tabText(page))};
    Chart& figure = result.figure;
    if (m_views[page])
        figure = m_views[page]->filtered(figure);
    figure.caption = figure.caption.isEmpty() ? subject : subject + "; " + figure.caption;
    if (page == TimelinePage)
        result.wholeData = [whole = m_model.timeline(0)] { return whole; };
    result.trace = [this, subject] { return formatTrace(m_lab.current().timeline, subject); };
    return result;
}

void ProfilerPanel::addCommands()
{
    QAction* freeze =
        m_menu->addAction("&Freeze", QKeySequence("Ctrl+Shift+F"), &m_model, &ProfileModel::setFrozen);
    freeze->setCheckable(true);
    m_menu->addAction("Show &Whole History", &m_model, &ProfileModel::showWholeHistory);
    m_menu->addSeparator();

    QAction* pin = m_menu->addAction("Pin &Baseline", QKeySequence("Ctrl+B"), this, [this] {
        if (m_model.pinBaseline())
            m_model.setFrozen(false);
        else
            m_lab.report(Lab::Severity::Notice,
                         "No step has been taken in this range, so there is no baseline to pin. "
                         "Play the simulation, or select another range.");
    });
    QAction* clear = m_menu->addAction("C&lear Baseline", &m_model, &ProfileModel::clearBaseline);
    clear->setEnabled(false);
    connect(&m_model, &ProfileModel::changed, this, [this, freeze, clear] {
        freeze->setChecked(m_model.isFrozen());
        clear->setEnabled(m_model.hasBaseline());
    });
    m_menu->addSeparator();
    addViewCommands();
    m_menu->addSeparator();

    QAction* save =
        m_menu->addAction("&Export Chart…", this, [this] { ExportDialog(chartToExport(), window()).exec(); });
    save->setIconText("Export…");
    m_menu->addAction("C&opy Chart", this,
                      [this] { m_lab.attempt([this] { ExportDialog::copy(chartToExport()); }); });

    m_barActions = {freeze, pin, save};
    for (QAction* action : {freeze, pin})
        action->setToolTip(withKey(action->toolTip(), action->shortcut()));
}

void ProfilerPanel::addViewCommands()
{
    static constexpr std::array<int, PageCount> kKeys{1, 2, 3, 5}; // 4 is for the Signals dock
    for (int page = 0; page < PageCount; ++page)
        m_menu->addAction('&' + m_tabs->tabText(page), QKeySequence(QString("Ctrl+Alt+%1").arg(kKeys[page])),
                          this, [this, page] { showPage(Page(page)); });
    m_showAll = m_menu->addAction("&All at Once", QKeySequence("Ctrl+Alt+0"), this, [this] {
        arrangePages();
        showPage(Page(m_tabs->currentIndex()));
        emit allAtOnceToggled(m_showAll->isChecked());
    });
    m_showAll->setCheckable(true);

    QMenu* budget = m_menu->addMenu("Frame Bu&dget");
    auto* rates = new QActionGroup(this);
    for (const int rate : {10, 30, 60, 120, 240}) {
        QAction* action =
            budget->addAction(QString("%1 frames/s (%2 ms)").arg(rate).arg(costText(1000.0 / rate)), this,
                              [this, rate] { m_model.setBudget(rate); });
        rates->addAction(action)->setCheckable(true);
        action->setChecked(rate == m_model.budget());
    }
}

} // namespace meniscus::ui
