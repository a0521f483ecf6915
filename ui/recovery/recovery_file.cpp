#include "ui/recovery/recovery_file.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/json_records.h"
#include "core/preset/preset_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace meniscus::ui {
namespace {

constexpr int kRecoveryFormat = 1;
constexpr qint64 kMaxRecoveryBytes = 8 * kMaxPresetBytes;

QDir recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/meniscus/recovery";
}

/// Several presets together may pass the limits of parseJson(). Each is checked when it is read.
Json uncheckedJson(const QByteArray& bytes)
{
    constexpr bool kThrow = false;
    return Json::parse(bytes.begin(), bytes.end(), nullptr, kThrow);
}

} // namespace

RecoveryFile::RecoveryFile(const QString& path) : m_path(path), m_lock(path + ".lock")
{
    m_lock.setStaleLockTime(0); // a lock is stale when its process is gone, and never by age
}

QString RecoveryFile::freshPath()
{
    return recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json");
}

std::vector<std::unique_ptr<RecoveryFile>> RecoveryFile::takeOrphans()
{
    std::vector<std::unique_ptr<RecoveryFile>> orphans;
    for (const QFileInfo& entry : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto file = std::make_unique<RecoveryFile>(entry.filePath());
        if (file->m_lock.tryLock() && QFile::exists(file->m_path)) // its workbench may have quit just now
            orphans.push_back(std::move(file));
    }
    return orphans;
}

QDateTime RecoveryFile::time() const
{
    return QFileInfo(m_path).lastModified();
}

RecoveryRecord RecoveryFile::read(const SimulationTypes& types) const
{
    const Json json = uncheckedJson(readFile(m_path, kMaxRecoveryBytes));
    return within(m_path, [&] {
        const double format = numberIn(memberOf(json, "format"));
        if (format > kRecoveryFormat)
            throw badInput("is from a newer Meniscus. Start that one.");
        if (format != kRecoveryFormat)
            throw badInput("is damaged. Delete it.");
        RecoveryRecord record{{}, textIn(memberOf(json, "running"))};
        for (const Json& document : memberOf(json, "unsaved"))
            record.unsaved.append({parsePreset(formatJson(memberOf(document, "preset")), types, {}),
                                   parsePreset(formatJson(memberOf(document, "saved")), types, {}),
                                   textIn(memberOf(document, "source"))});
        if (std::ranges::any_of(record.unsaved,
                                [](auto& each) { return each.preset.type != each.saved.type; }))
            throw badInput("is damaged. Delete it.");
        return record;
    });
}

void RecoveryFile::write(const RecoveryRecord& record)
{
    if (record == RecoveryRecord()) {
        QFile::remove(m_path);
        return;
    }
    if (!m_lock.isLocked() && !(QDir().mkpath(QFileInfo(m_path).path()) && m_lock.tryLock()))
        failToWrite(QFileInfo(m_path).path(), "no file can be made in it");
    Json unsaved = Json::array();
    for (const Document& document : record.unsaved)
        unsaved.push_back({{"preset", uncheckedJson(formatPreset(document.preset, {}))},
                           {"saved", uncheckedJson(formatPreset(document.saved, {}))},
                           {"source", toJson(document.source)}});
    writeFile(
        m_path,
        formatJson({{"format", kRecoveryFormat}, {"running", toJson(record.running)}, {"unsaved", unsaved}}));
}

} // namespace meniscus::ui
