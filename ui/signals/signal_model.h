// Which signals and runs the Signals dock shows, and the charts that follow from that.
#pragma once

#include "core/lab/past_run.h"
#include "core/signals/signal_charts.h"
#include "ui/signals/overlay_store.h"

#include <QObject>

namespace meniscus::ui {

class SignalModel : public QObject
{
    Q_OBJECT

public:
    enum View { TimeView, CrossView, SpectrumView, WavesView, ReflectionView };

    explicit SignalModel(Lab& lab);

    /// The current run's, with its probes first.
    std::vector<Metric> offered() const;
    /// In the order in which they were chosen. Until the user chooses, they are the first probes.
    std::vector<Metric> chosen() const;
    void setChosen(const QString& key, bool isChosen);
    /// The two newest show, unless the user says otherwise.
    bool shows(const Ghosts::Ghost& ghost) const;
    void setShown(const Ghosts::Ghost& ghost, bool isShown);

    /// These are in simulated seconds.
    void setRange(std::optional<Interval> range);
    void select(std::optional<Interval> range);
    /// The selection, or else the range that is zoomed to.
    std::optional<Interval> window() const { return m_selection ? m_selection : m_range; }
    /// By the selection, or else by the start.
    void setTared(bool isTared);
    void setApart(bool isApart);

    /// The measurements over the metric with this key. They outlast changes of preset, and the program.
    const std::optional<Overlay>& overlay(const QString& key) const { return m_overlays.find(key); }
    void setOverlay(const QString& key, const std::optional<Overlay>& overlay);

    /// The coverage is that of the view against time.
    Chart chart(View view, Coverage coverage = Coverage::Whole) const;
    /// Against time, with every point in the window.
    Chart windowChart() const { return timeChart(choice(), window(), Coverage::Range); }
    /// At the chosen wave gauges, within the window.
    Reflection reflection() const { return reflectionOf(choice(), window()); }
    /// Of one metric in the current run, against time, with nothing laid over it.
    Chart bareChart(const Metric& metric) const;

signals:
    /// By a call or with the Lab's metrics or ghosts, and not because a history has grown.
    void changed();

private:
    SignalChoice choice() const;
    void followRun();
    void followMetrics(const QList<qsizetype>& origins);

    const Lab& m_lab;
    std::vector<Metric> m_metrics; ///< they stay while a run starts again
    const SimulationType* m_type;
    std::optional<QStringList> m_keys;
    QMap<QString, bool> m_ghosts; ///< by name
    std::optional<Interval> m_range;
    std::optional<Interval> m_selection;
    std::optional<Interval> m_tare;
    bool m_isApart = false;
    OverlayStore m_overlays;
};

} // namespace meniscus::ui
