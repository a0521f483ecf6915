#include "core/study/sweep_record.h"

#include "core/error.h"
#include "core/preset/json.h"
#include "core/study/run_columns.h"
#include "core/study/sweep_plan.h"
#include "core/version.h"

namespace meniscus {
namespace {

SweepRecord sweepRecordIn(const Json& json)
{
    if (const int format = json.at("format"); format != SweepRecord::kFormat)
        throw badInput(QString("format: %1 is not the one that this Meniscus reads (%2). Update Meniscus.")
                           .arg(format)
                           .arg(SweepRecord::kFormat));
    SweepRecord record;
    for (const Json& key : json.at("varied"))
        record.keys.append(QString::fromStdString(key.get<std::string>()));
    for (const Json& each : json.at("cases")) {
        SweepRecord::Case& added = record.cases.emplace_back();
        for (const Json& value : each.at("values"))
            added.values.append(toValue(value));
        added.sharedGpu = each.at("shared_gpu");
    }
    if (const Json& job = json.at("slurm_job"); job.is_string())
        record.slurmJob = QString::fromStdString(job.get<std::string>());
    return record;
}

} // namespace

QByteArray formatSweepRecord(const SweepRecord& record)
{
    Json keys = Json::array(), cases = Json::array();
    for (const QString& key : record.keys)
        keys.push_back(toJson(key));
    for (const SweepRecord::Case& each : record.cases) {
        Json values = Json::array();
        for (const Value& value : each.values)
            values.push_back(toJson(value));
        cases.push_back({{"run", toJson(caseFolder(qsizetype(cases.size())))},
                         {"values", values},
                         {"shared_gpu", each.sharedGpu}});
    }
    return formatJson({{"format", SweepRecord::kFormat},
                       {"version", version()},
                       {"slurm_job", record.slurmJob.isEmpty() ? Json() : toJson(record.slurmJob)},
                       {"varied", keys},
                       {"cases", cases}});
}

SweepRecord readSweepRecord(const QString& path)
{
    constexpr qint64 kMaxSweepRecordBytes = 100'000'000;
    const QByteArray bytes = readPlainFile(path, kMaxSweepRecordBytes);
    try {
        return within(path, [&] { return sweepRecordIn(parseJson(bytes)); });
    } catch (const Json::exception&) {
        throw badInput(path + ": is damaged. Remove it: --resume keeps the finished cases without it.");
    }
}

} // namespace meniscus
