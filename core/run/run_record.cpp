#include "core/run/run_record.h"

#include "core/files.h"
#include "core/preset/json_records.h"
#include "core/run/run_folder.h"
#include "core/text.h"
#include "core/version.h"

namespace meniscus {
namespace {

constexpr qint64 kMaxRecordBytes = 10'000'000;

QStringList statusNames()
{
    return {"running", "finished", "interrupted", "failed"};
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
    return stateHash ? hashText(*stateHash) : QString();
}

QByteArray formatRunRecord(const RunRecord& record)
{
    const RunContents& contents = record.contents;
    return formatJson({{"status", toJson(record.statusName())},
                       {"error", textOrNull(record.error)},
                       {"version", version()},
                       {"device", toJson(record.device)},
                       {"backend", toJson(record.backend)},
                       {"steps", record.steps},
                       {"planned_steps", record.plannedSteps},
                       {"simulated_s", record.simulatedSeconds},
                       {"from_s", contents.from ? Json(*contents.from) : Json()},
                       {"wall_s", record.wallSeconds},
                       {"gpu_bytes", record.gpuBytes},
                       {"state_hash", textOrNull(record.stateHashText())},
                       {"warnings", listOfTexts(record.warnings)},
                       {"copied_files", listOfTexts(contents.copies)},
                       {"outputs", listOfTexts(contents.outputs)},
                       {"exports", contents.exports ? exportsToJson(*contents.exports) : Json()},
                       {"physics_sha1", textOrNull(contents.physicsDigest)}});
}

std::optional<RunRecord> readRunRecord(const QString& folder)
{
    const Json json = objectInFile(QDir(folder).filePath(RunFolder::kRecord), kMaxRecordBytes);
    const auto at = [&](const char* key) -> const Json& { return memberOf(json, key); };
    const qsizetype status = statusNames().indexOf(textIn(at("status")));
    if (status < 0 || !json.contains("planned_steps"))
        return {};
    RunRecord record;
    record.status = RunRecord::Status(status);
    record.error = textIn(at("error"));
    record.device = textIn(at("device"));
    record.steps = qint64(numberIn(at("steps")));
    record.plannedSteps = qint64(numberIn(at("planned_steps")));
    record.simulatedSeconds = numberIn(at("simulated_s"));
    record.warnings = textsIn(at("warnings"));
    record.contents = {textsIn(at("outputs")), textsIn(at("copied_files")), exportsInJson(at("exports")),
                       textIn(at("physics_sha1"))};
    if (at("from_s").is_number())
        record.contents.from = numberIn(at("from_s"));
    return record;
}

void amendRunRecord(const QString& folder, const QStringList& outputs, double from)
{
    const QString path = QDir(folder).filePath(RunFolder::kRecord);
    Json json = parseJson(readPlainFile(path, kMaxRecordBytes));
    json["from_s"] = from;
    json["outputs"] = listOfTexts(outputs);
    writeFile(path, formatJson(json));
}

bool hasDamagedRunRecord(const QString& folder)
{
    const QString path = QDir(folder).filePath(RunFolder::kRecord);
    QFile file(path);
    if (!QFileInfo(path).isFile() || file.size() > kMaxRecordBytes || !file.open(QIODevice::ReadOnly))
        return false;
    const QString text = textOf(file.readAll());
    // A power cut can leave zeros.
    const QString head = QString(text).remove(QChar::Null).simplified().remove(' ');
    const auto beginsWith = [&](const QString& status) {
        const QString usual = R"({"status":")" + status + R"(","error":)";
        return usual.startsWith(head.left(usual.size()));
    };
    return !Json::accept(text.toStdString()) && std::ranges::any_of(statusNames(), beginsWith);
}

} // namespace meniscus
