#include "ui/shell/status_bar.h"

#include "core/lab/lab.h"
#include "core/text.h"

#include <QLabel>

namespace meniscus::ui {
namespace {

constexpr int kRefreshMs = 160;
constexpr int kPaceIntervalMs = 1000;

QString headlineOf(const SimulationStatus& simulation)
{
    const std::vector<Metric>& metrics = simulation.metrics;
    QStringList parts;
    for (size_t i = 0; i < metrics.size(); ++i)
        if (metrics[i].headline)
            parts.append(groupedNumber(simulation.values[i]) + ' ' + metrics[i].label.toLower());
    return parts.join(" · ");
}

} // namespace

StatusBar::StatusBar(const Lab& lab)
    : m_lab(lab),
      m_device(new QLabel),
      m_headline(addField("Size", {})),
      m_time(addField("Simulated time", "t = 00.000 s · step 0,000")),
      m_pace(addField("Pace", "00.0 frames/s · 0.00× real time"))
{
    setSizeGripEnabled(false);
    m_device->setAccessibleName("Device");
    m_device->setIndent(6);
    m_device->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    // Permanent, as a menu's empty status tips would hide an ordinary one.
    insertPermanentWidget(0, m_device, 1);
    m_pace->setToolTip("New states shown each second, and simulated time over real time");

    m_progressTimer.setSingleShot(true);
    connect(&m_progressTimer, &QTimer::timeout, this, &StatusBar::showProgress);
    connect(&lab, &Lab::stepped, this, [this] {
        if (!m_progressTimer.isActive())
            m_progressTimer.start(kRefreshMs);
    });
    connect(&lab, &Lab::simulationChanged, this, &StatusBar::restartPace);
    connect(&lab, &Lab::started, this, &StatusBar::restartPace);
    connect(&lab, &Lab::playingChanged, this, &StatusBar::restartPace);
    connect(&lab, &Lab::asleepChanged, this, &StatusBar::restartPace);
    restartPace();
}

void StatusBar::setDevice(const QString& name, bool software)
{
    m_device->setText(software ? name + " · software Vulkan" : name);
}

QLabel* StatusBar::addField(const QString& name, const QString& widestText)
{
    auto* field = new QLabel;
    field->setAccessibleName(name);
    field->setAlignment(Qt::AlignCenter);
    field->setContentsMargins(8, 0, 8, 0);
    field->setMinimumWidth(fontMetrics().horizontalAdvance(widestText) + 16); // so its neighbours stand still
    addPermanentWidget(field);
    return field;
}

void StatusBar::showProgress()
{
    const LiveRun& run = m_lab.current().run;
    m_headline->setText(run.simulation ? headlineOf(*run.simulation) : QString());
    m_time->setText(
        QString("t = %1 s · step %2").arg(run.seconds, 0, 'f', 3).arg(groupedNumber(double(run.steps))));
    if (m_lab.isPlaying() && !m_lab.isAsleep() && m_paceTimer.elapsed() >= kPaceIntervalMs)
        showPace();
}

void StatusBar::restartPace()
{
    m_paceTimer.start();
    m_frames = 0;
    m_simulatedSeconds = m_lab.current().run.seconds;
    m_pace->setText(m_lab.isAsleep() ? "At rest" : m_lab.isPlaying() ? "Playing" : "Paused");
    showProgress();
}

void StatusBar::showPace()
{
    const double realSeconds = double(m_paceTimer.restart()) / 1000;
    const double now = m_lab.current().run.seconds;
    const double ratio = (now - std::exchange(m_simulatedSeconds, now)) / realSeconds;
    m_pace->setText(QString("%1 frames/s · %2× real time")
                        .arg(std::exchange(m_frames, 0) / realSeconds, 0, 'f', 1)
                        .arg(ratio < 0.1 ? QString::number(ratio, 'g', 2) : QString::number(ratio, 'f', 2)));
}

} // namespace meniscus::ui
