// Every row of a scripted run's metrics, with the columns of metrics.csv.
#pragma once

#include "core/model/stepper.h"

namespace meniscus::app {

struct MetricLog
{
    /// Takes the place of the last row if that is of the same step.
    void add(Moment moment, const std::vector<Metric>& metrics, const std::vector<double>& values);
    qsizetype rows() const { return columns.front().size(); }

    QStringList keys{"step", "time_s"};
    QList<QList<double>> columns{{}, {}};
};

} // namespace meniscus::app
