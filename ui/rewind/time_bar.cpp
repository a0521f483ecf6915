#include "ui/rewind/time_bar.h"

#include "core/lab/lab.h"
#include "ui/controls.h"
#include "ui/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>
#include <QStyleOptionSlider>
#include <QToolButton>

namespace meniscus::ui {
namespace {

/// A press on the track takes the handle there, and goes on as a drag.
class JumpingSlider : public QSlider
{
public:
    JumpingSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override
    {
        QStyleOptionSlider option;
        initStyleOption(&option);
        const QRect handle =
            style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
        if (event->button() == Qt::LeftButton && !handle.contains(event->pos()))
            setValue(QStyle::sliderValueFromPosition(0, maximum(), event->pos().x() - handle.width() / 2,
                                                     width() - handle.width()));
        QSlider::mousePressEvent(event);
    }
};

int sliderSteps(qint64 steps)
{
    return int(std::min<qint64>(steps, std::numeric_limits<int>::max()));
}

} // namespace

TimeBar::TimeBar(Lab& lab)
    : m_lab(lab),
      m_back(new QAction(themedIcon("step-back"), "Step &Back", this)),
      m_latest(new QAction(themedIcon("latest"), "Go to &Latest", this)),
      m_slider(new JumpingSlider),
      m_time(new QLabel),
      m_note(new NoteLabel)
{
    m_back->setShortcut(Qt::Key_Comma);
    m_latest->setShortcut(QKeySequence("Ctrl+End"));
    addActions({m_back, m_latest});
    m_slider->setObjectName("time");
    m_slider->setAccessibleName("Time");
    m_slider->setMinimumWidth(3 * fontMetrics().height());
    m_slider->setFocusPolicy(Qt::StrongFocus); // or its keys would go on typing into a field
    m_time->setAlignment(Qt::AlignCenter);
    m_time->setMinimumWidth(fontMetrics().horizontalAdvance("00.000 of 00.000 s"));
    m_note->setObjectName("then");

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(m_slider, 2);
    for (QAction* action : {m_back, m_latest}) {
        action->setToolTip(withKey(action->iconText(), action->shortcut()));
        QToolButton* button = flatButton(action);
        button->setToolButtonStyle(Qt::ToolButtonIconOnly);
        button->setFocusPolicy(Qt::TabFocus);
        button->setAutoRepeat(action == m_back);
        row->insertWidget(action == m_back ? 0 : -1, button);
    }
    row->addWidget(m_time);
    row->addWidget(m_note, 1);

    const auto run = [&lab]() -> const LiveRun& { return lab.current().run; };
    connect(m_back, &QAction::triggered, this,
            [this, run] { goToStep(run().goal.value_or(run().steps) - 1); });
    connect(m_latest, &QAction::triggered, this, [this, run] { goToStep(run().journal.end().steps); });
    connect(m_slider, &QSlider::valueChanged, this, &TimeBar::goToStep);
    connect(m_slider, &QSlider::sliderPressed, &lab, [&lab] { lab.setPlaying(false); });
    connect(m_slider, &QSlider::sliderReleased, this, &TimeBar::follow);
    for (const auto signal : {&Lab::stepped, &Lab::simulationChanged, &Lab::started, &Lab::branched})
        connect(&lab, signal, this, &TimeBar::follow);
    connect(&lab, &Lab::branched, this, [&lab, run] {
        lab.report(
            Lab::Severity::Notice,
            QString("The run branches at %1 s. What followed before stays in Signals, as an earlier run.")
                .arg(run().seconds, 0, 'f', 3));
    });
    follow();
}

void TimeBar::goToStep(qint64 steps)
{
    m_lab.setPlaying(false);
    m_lab.goToStep(steps);
    follow();
}

void TimeBar::follow()
{
    const LiveRun& run = m_lab.current().run;
    const Moment end = run.journal.end();
    const qint64 steps = run.goal.value_or(run.steps);
    if (!m_slider->isSliderDown()) {
        const QSignalBlocker blocker(m_slider);
        m_slider->setRange(0, sliderSteps(end.steps));
        m_slider->setPageStep(std::max(sliderSteps(end.steps / 20), 1));
        m_slider->setValue(sliderSteps(steps));
    }
    m_back->setEnabled(steps > 0);
    m_latest->setEnabled(steps < end.steps);
    const auto text = [](double seconds) { return QString::number(seconds, 'f', 3); };
    m_time->setText(text(run.wantedSeconds()) + (steps < end.steps ? " of " + text(end.seconds) : "") + " s");
    m_note->setNote(note());
}

QString TimeBar::note() const
{
    const LiveRun& run = m_lab.current().run;
    if (run.isSeeking)
        return QString("Replaying, at %1 s…").arg(run.seconds, 0, 'f', 2);
    if (!run.isInPast() || !run.simulation)
        return {};
    const QStringList then = physicalDifferences(run.simulation->preset, m_lab.preset());
    return then.isEmpty() ? "An edit starts a branch" : "Then: " + then.join(", ");
}

} // namespace meniscus::ui
