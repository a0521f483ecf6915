#include "app/script/metric_log.h"

namespace meniscus::app {

void MetricLog::add(Moment moment, const std::vector<Metric>& metrics, const std::vector<double>& values)
{
    if (rows() == 0) {
        std::ranges::transform(metrics, std::back_inserter(keys), &Metric::key);
        columns.resize(keys.size());
    }
    std::vector row{double(moment.steps), moment.seconds};
    row.insert(row.end(), values.begin(), values.end());
    const qsizetype earlier = rows() - qsizetype(rows() > 0 && columns[0].last() == row[0]);
    for (qsizetype i = 0; i < columns.size(); ++i) {
        columns[i].resize(earlier);
        columns[i].append(row.at(i));
    }
}

} // namespace meniscus::app
