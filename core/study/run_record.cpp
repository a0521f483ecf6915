#include "core/study/run_record.h"

#include "core/preset/json.h"
#include "core/version.h"

namespace meniscus {
namespace {

constexpr auto kCopiesKey = "copied_files";

Json textList(const QStringList& texts)
{
    Json list = Json::array();
    for (const QString& text : texts)
        list.push_back(toJson(text));
    return list;
}

Json textOrNull(const QString& text)
{
    return text.isEmpty() ? Json() : toJson(text);
}

} // namespace

QString RunRecord::statusName() const
{
    static const QStringList names{"running", "finished", "interrupted", "failed"};
    return names[qsizetype(status)];
}

QString RunRecord::stateHashText() const
{
    return stateHash ? QString("%1").arg(*stateHash, 16, 16, QChar('0')) : QString();
}

QByteArray formatRunRecord(const RunRecord& record, const QStringList& copies)
{
    return formatJson({{"status", toJson(record.statusName())},
                       {"error", textOrNull(record.error)},
                       {"version", version()},
                       {"device", toJson(record.device)},
                       {"backend", toJson(record.backend)},
                       {"steps", record.steps},
                       {"planned_steps", record.plannedSteps},
                       {"simulated_s", record.simulatedSeconds},
                       {"wall_s", record.wallSeconds},
                       {"gpu_bytes", record.gpuBytes},
                       {"state_hash", textOrNull(record.stateHashText())},
                       {"warnings", textList(record.warnings)},
                       {kCopiesKey, textList(copies)}});
}

QStringList copiesInRunRecord(const QByteArray& json)
{
    constexpr bool kThrow = false;
    const Json record = Json::parse(json.begin(), json.end(), nullptr, kThrow);
    QStringList copies;
    if (const auto listed = record.find(kCopiesKey); listed != record.end())
        for (const Json& name : *listed)
            if (name.is_string())
                copies.append(QString::fromStdString(name.get<std::string>()));
    return copies;
}

} // namespace meniscus
