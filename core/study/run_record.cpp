#include "core/study/run_record.h"

#include "core/preset/json.h"
#include "core/version.h"

#include <QFile>
#include <QJsonValue>

namespace meniscus {
namespace {

constexpr auto kCopiesKey = "copied_files";

QStringList statusNames()
{
    return {"running", "finished", "interrupted", "failed"};
}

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
    return statusNames()[qsizetype(status)];
}

QString RunRecord::madeBy() const
{
    return QString("Meniscus %1 on %2").arg(version(), device);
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

std::optional<RunRecord> readRunRecord(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const QJsonValue json = QJsonValue::fromJson(file.read(kMaxRecordBytes));
    const qsizetype status = statusNames().indexOf(json["status"].toString());
    if (status < 0)
        return {};
    RunRecord record;
    record.status = RunRecord::Status(status);
    record.error = json["error"].toString();
    record.device = json["device"].toString();
    record.steps = json["steps"].toInteger();
    record.plannedSteps = json["planned_steps"].toInteger();
    return record;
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
