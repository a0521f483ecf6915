#include "ui/rewind/side_view.h"

#include "ui/controls.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace meniscus::ui {
namespace {

void copyKnobs(const Lab& from, Lab& to, const QList<Knob::Effect>& effects)
{
    if (from.preset().type != to.preset().type)
        return;
    Values values;
    for (const Knob* knob : differingKnobs(from.preset(), to.preset()))
        if (effects.contains(knob->effect))
            values[knob->key] = from.preset().knobs[knob->key];
    if (!values.isEmpty())
        to.setKnobs(values);
}

} // namespace

SideView::SideView(Lab& leader, const Viewport& leadersView, const PastRun& run, const gpu::Modules& modules,
                   const Hardware& hardware)
    : m_leader(leader),
      m_run(run),
      m_lab(leader.types(), run.start, RunnerThread::Place::OwnThread),
      m_viewport(new Viewport(m_lab, modules, hardware, Viewport::Role::Onlooker)),
      m_caption(new QLabel)
{
    setAccessibleName("The other run");
    auto* close = new QAction(themedIcon("close"), "Close the other run", this);
    QToolButton* button = flatButton(close);
    button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    m_caption->setTextFormat(Qt::PlainText);
    m_caption->setWordWrap(true);
    auto* head = new QWidget;
    head->setAutoFillBackground(true);
    auto* row = new QHBoxLayout(head);
    row->setContentsMargins(8, 0, 0, 0);
    row->addWidget(m_caption, 1);
    row->addWidget(button);
    // Over the viewport, which is then as large as the other.
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(m_viewport, 0, 0);
    grid->addWidget(head, 0, 0, Qt::AlignTop);

    using enum Knob::Effect;
    const auto takeLook = [this] {
        if (m_lab.simulation())
            copyKnobs(m_leader, m_lab, {Display, Camera});
        if (m_leader.preset().type == m_run.start.type)
            m_title = m_run.titleBeside(m_leader.preset());
        showCaption();
    };
    connect(close, &QAction::triggered, this, &SideView::closeWanted);
    connect(&m_lab, &Lab::deviceLost, this, &SideView::closeWanted); // this run may be what brings it down
    connect(&m_lab, &Lab::started, this, [this, takeLook] {
        takeLook();
        followTime();
    });
    connect(&leader, &Lab::knobsChanged, this, takeLook);
    connect(&leader, &Lab::presetReplaced, this, [this, takeLook] {
        m_leader.preset().type == m_run.start.type ? takeLook() : emit closeWanted();
    });
    connect(&leader, &Lab::stepped, this, &SideView::followTime);
    connect(&leader, &Lab::simulationChanged, this, &SideView::followTime);
    connect(&m_lab, &Lab::knobsChanged, this, [this] { copyKnobs(m_lab, m_leader, {Camera}); });
    connect(&m_lab, &Lab::stepped, this, &SideView::showCaption);
    connect(&m_lab, &Lab::reported, this, [this](Lab::Severity severity, const QString& message) {
        m_leader.report(severity, m_run.name + ": " + message);
    });
    connect(&leadersView, &Viewport::scalesChanged, m_viewport, &Viewport::setScales);
    m_viewport->setScales(leadersView.shot().scales);
    m_lab.open(m_run);
    m_title = m_run.titleBeside(leader.preset());
    showCaption();
}

SideView::~SideView()
{
    m_lab.disconnect(this);
    delete m_viewport; // it releases the Lab's simulation
}

void SideView::followTime()
{
    const LiveRun& run = m_lab.current().run;
    const qint64 steps = run.journal.stepAt(m_leader.current().run.wantedSeconds());
    // One that has failed would only fail again.
    if (steps != run.goal.value_or(run.steps) && (run.failure.isEmpty() || steps <= run.journal.end().steps))
        m_lab.goToStep(steps);
    showCaption();
}

void SideView::showCaption()
{
    m_caption->setText(m_title + QString(" — %1 s").arg(m_lab.current().run.seconds, 0, 'f', 3));
}

} // namespace meniscus::ui
