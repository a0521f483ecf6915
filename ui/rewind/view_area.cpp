#include "ui/rewind/view_area.h"

#include "ui/controls.h"
#include "ui/rewind/side_view.h"
#include "ui/rewind/time_bar.h"
#include "ui/viewport/viewport.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QToolButton>

#include <ranges>

namespace meniscus::ui {

ViewArea::ViewArea(Lab& lab, const gpu::Modules& modules, const Hardware& hardware)
    : m_lab(lab),
      m_modules(modules),
      m_hardware(hardware),
      m_viewport(new Viewport(lab, modules, hardware)),
      m_time(new TimeBar(lab)),
      m_sideMenu(new QMenu("Side b&y Side", this)),
      m_views(new QHBoxLayout)
{
    m_views->setSpacing(2);
    m_views->addWidget(m_viewport, 1);
    QToolButton* beside = flatButton(m_sideMenu->menuAction());
    beside->setPopupMode(QToolButton::InstantPopup);
    beside->setFocusPolicy(Qt::TabFocus);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_time, 1);
    foot->addWidget(beside);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(m_views, 1);
    column->addLayout(foot);
    setFocusProxy(m_viewport);
    connect(m_sideMenu, &QMenu::aboutToShow, this, &ViewArea::listRuns);
}

QList<QAction*> ViewArea::timeCommands() const
{
    return m_time->actions();
}

void ViewArea::showBeside(const PastRun& run)
{
    if (run.start.type != m_lab.preset().type)
        return m_lab.report(Lab::Severity::Error,
                            QString("%1 is a run of another simulation. Choose %2 first.")
                                .arg(run.name, run.start.type->label));
    closeSide();
    m_side = new SideView(m_lab, *m_viewport, run, m_modules, m_hardware);
    m_side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_views->addWidget(m_side, 1);
    connect(m_side, &SideView::closeWanted, m_side, [this] { closeSide(); }, Qt::QueuedConnection);
}

void ViewArea::showFolderBeside(const QString& folder)
{
    m_lab.attempt([&] {
        const PastRun run = readPastRun(folder, m_lab.types());
        showBeside(run);
        m_lab.remember(run);
    });
}

void ViewArea::closeSide()
{
    delete std::exchange(m_side, nullptr);
}

void ViewArea::listRuns()
{
    m_sideMenu->clear();
    const std::vector<Ghosts::Ghost>& ghosts = m_lab.current().ghosts.list();
    for (const Ghosts::Ghost& ghost : ghosts | std::views::reverse)
        m_sideMenu->addAction(ghost->titleBeside(m_lab.preset()).replace('&', "&&"), this,
                              [this, ghost] { showBeside(*ghost); });
    if (ghosts.empty())
        m_sideMenu->addAction("A reset or a branch leaves an earlier run here")->setEnabled(false);
    m_sideMenu->addSeparator();
    m_sideMenu->addAction("A Run's &Folder…", this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(window(), "Show a Run Beside This One");
            !folder.isEmpty())
            showFolderBeside(folder);
    });
    m_sideMenu->addAction("&Close", this, &ViewArea::closeSide)->setEnabled(m_side);
}

} // namespace meniscus::ui
