#include "core/sweep/sweep_record.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/json_records.h"
#include "core/run/output_folder.h"
#include "core/sweep/sweep_plan.h"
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
    record.keys = textsIn(json.at("varied"));
    for (const Json& each : json.at("cases")) {
        SweepRecord::Case& added = record.cases.emplace_back();
        for (const Json& value : each.at("values"))
            added.values.append(toValue(value));
        added.sharedGpu = each.at("shared_gpu");
    }
    record.slurmJob = textIn(json.at("slurm_job"));
    record.exports = exportsInJson(memberOf(json, "exports"));
    if (const Json& from = memberOf(json, "from_s"); from.is_number())
        record.from = numberIn(from);
    record.hasResponses = memberOf(json, "responses") == Json(true);
    for (const Json& copy : memberOf(json, "copied_files"))
        record.copies[textIn(copy.at("from"))] = textIn(copy.at("name"));
    return record;
}

} // namespace

QByteArray formatSweepRecord(const SweepRecord& record)
{
    Json cases = Json::array(), copies = Json::array();
    for (const auto& [source, name] : record.copies.asKeyValueRange())
        copies.push_back({{"name", toJson(name)}, {"from", toJson(source)}});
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
                       {"exports", record.exports ? exportsToJson(*record.exports) : Json()},
                       {"from_s", record.from ? Json(*record.from) : Json()},
                       {"responses", record.hasResponses},
                       {"copied_files", copies},
                       {"varied", listOfTexts(record.keys)},
                       {"cases", cases}});
}

SweepRecord readSweepRecord(const QString& path)
{
    const QByteArray bytes = readPlainFile(path, kMaxSweepRecordBytes);
    try {
        return within(path, [&] { return sweepRecordIn(parseJson(bytes)); });
    } catch (const Json::exception&) {
        throw badInput(path + ": is damaged. Remove it: --resume keeps the finished cases without it.");
    }
}

} // namespace meniscus
