// The signals and the earlier runs, each with a box that puts it into the chart.
#pragma once

#include "ui/signals/signal_model.h"

#include <QListWidget>

namespace meniscus::ui {

class SignalList : public QListWidget
{
    Q_OBJECT

public:
    /// Both must outlive it.
    SignalList(Lab& lab, SignalModel& model);

    /// The one that is highlighted, or else the first that is chosen.
    std::optional<Metric> currentMetric() const;
    QSize sizeHint() const override { return {13 * fontMetrics().height(), 0}; }

signals:
    void wantedBeside(const meniscus::PastRun& run);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void follow();
    void take(const QListWidgetItem& item);
    Ghosts::Ghost ghostOf(const QListWidgetItem* item) const;

    Lab& m_lab;
    SignalModel& m_model;
};

} // namespace meniscus::ui
