#include "ui/shell/transport_bar.h"

#include "core/lab/lab.h"
#include "ui/controls.h"
#include "ui/shell/simulation_switch.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QLabel>

namespace meniscus::ui {

TransportBar::TransportBar(Lab& lab) : QToolBar("Toolbar")
{
    setObjectName("transport");
    setMovable(false);
    setIconSize({18, 18});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_commands = makeSimulationSwitch(lab, this)->actions();
    addActions(m_commands);
    m_commands.append(addSeparator());
    addPlay(lab);
    connect(addCommand("step", "&Step", Qt::Key_Period), &QAction::triggered, &lab, &Lab::step);
    connect(addCommand("reset", "&Reset", QKeySequence("Ctrl+R")), &QAction::triggered, &lab, &Lab::reset);
    m_commands.append(addSeparator());
    addSnapshots(lab);
    m_commands.append(addSeparator());
    addSpeed(lab);
    addRecording(lab);
}

QAction* TransportBar::addCommand(const QString& icon, const QString& text, const QKeySequence& key)
{
    QAction* action = addAction(themedIcon(icon), text, key);
    action->setToolTip(withKey(action->iconText(), key));
    m_commands.append(action);
    return action;
}

void TransportBar::addPlay(Lab& lab)
{
    QAction* play = addCommand("pause", "Pause or play", Qt::Key_Space);
    const auto follow = [play](bool playing) {
        play->setText(playing ? "&Pause" : "&Play");
        play->setIcon(themedIcon(playing ? "pause" : "play"));
    };
    // As wide as the longer word, so that the buttons beside it stay under the pointer.
    follow(true);
    widgetForAction(play)->setMinimumWidth(widgetForAction(play)->sizeHint().width());
    follow(lab.isPlaying());
    connect(&lab, &Lab::playingChanged, play, follow);
    connect(play, &QAction::triggered, &lab, [&lab] { lab.setPlaying(!lab.isPlaying()); });
}

void TransportBar::addSnapshots(Lab& lab)
{
    QAction* take = addCommand("snapshot", "Take S&napshot", Qt::Key_F5);
    QAction* back = addCommand("return", "Return &to Snapshot", Qt::Key_F9);
    take->setIconText("Snapshot");
    back->setIconText("Return");
    const auto follow = [&lab, take, back] {
        const std::optional<Snapshot>& snapshot = lab.current().snapshot;
        back->setEnabled(snapshot.has_value());
        take->setToolTip(snapshot ? "Keep this moment, in place of " + snapshot->moment() + " (F5)"
                                  : "Keep this moment, to try other settings from it (F5)");
        back->setToolTip(snapshot ? "Return to " + snapshot->moment() + ", with the present settings (F9)"
                                  : "Return to the snapshot, once you have taken one (F9)");
    };
    follow();
    connect(&lab, &Lab::simulationChanged, back, follow);
    connect(&lab, &Lab::snapshotTaken, back, [&lab, follow] {
        follow();
        if (const std::optional<Snapshot>& snapshot = lab.current().snapshot)
            lab.report(Lab::Severity::Notice,
                       "Took a snapshot at " + snapshot->moment() + ". F9 returns to it.");
    });
    connect(take, &QAction::triggered, &lab, &Lab::takeSnapshot);
    connect(back, &QAction::triggered, &lab, &Lab::returnToSnapshot);
}

void TransportBar::addRecording(Lab& lab)
{
    QAction* record = addCommand("gesture", "Record &Gesture", QKeySequence("Ctrl+G"));
    record->setCheckable(true);
    record->setToolTip("Restart, and record the pointer into the preset until you press this again (Ctrl+G)");
    auto* forget = new QAction("&Forget Gesture", this);
    m_commands.append(forget);
    const auto follow = [&lab, record, forget] {
        record->setVisible(takesPointerPath(*lab.preset().type));
        record->setChecked(lab.isRecording());
        forget->setVisible(record->isVisible());
        forget->setEnabled(lab.preset().scene.contains("pointer"));
    };
    follow();
    connect(&lab, &Lab::presetReplaced, record, follow);
    connect(&lab, &Lab::sceneChanged, record, follow);
    connect(&lab, &Lab::recordingChanged, record, follow);
    connect(record, &QAction::triggered, &lab, [&lab](bool recording) {
        lab.setRecording(recording);
        if (lab.isRecording())
            lab.report(Lab::Severity::Notice, "Recording the pointer. Ctrl+G stops.");
        else if (lab.preset().scene.contains("pointer"))
            lab.report(Lab::Severity::Notice,
                       "The gesture is in the preset now, and replays at every reset.");
    });
    connect(forget, &QAction::triggered, &lab, [&lab] {
        Scene scene = lab.preset().scene;
        scene.remove("pointer");
        lab.setScene(scene);
    });
}

void TransportBar::addSpeed(Lab& lab)
{
    auto* box = new QComboBox;
    box->setAccessibleName("Speed");
    box->setToolTip("Simulated time for each real second, where the device can keep up");
    box->setFocusPolicy(Qt::TabFocus);
    for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0})
        box->addItem(QString::number(speed) + "×", speed);
    const auto follow = [box](double speed) { box->setCurrentIndex(box->findData(speed)); };
    follow(lab.speed());
    connect(&lab, &Lab::speedChanged, box, follow);
    connect(box, &QComboBox::activated, &lab, [&lab, box] { lab.setSpeed(box->currentData().toDouble()); });

    auto* label = new QLabel("Speed");
    label->setContentsMargins(6, 0, 6, 0);
    addWidget(label);
    addWidget(box);
}

} // namespace meniscus::ui
