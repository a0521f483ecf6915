#include "ui/recovery/recovery_file.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/preset_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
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

QJsonValue presetJson(const Preset& preset)
{
    return QJsonValue::fromJson(formatPreset(preset, {}));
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
    const QJsonValue json = QJsonValue::fromJson(readFile(m_path, kMaxRecoveryBytes));
    return within(m_path, [&] {
        if (json["format"].toInt() > kRecoveryFormat)
            throw badInput("is from a newer Meniscus. Start that one.");
        if (json["format"] != kRecoveryFormat)
            throw badInput("is damaged. Delete it.");
        RecoveryRecord record{{}, json["running"].toString()};
        for (const QJsonValue document : json["unsaved"].toArray())
            record.unsaved.append({parsePreset(document["preset"].toJson(), types, {}),
                                   parsePreset(document["saved"].toJson(), types, {}),
                                   document["source"].toString()});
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
    QJsonArray unsaved;
    for (const Document& document : record.unsaved)
        unsaved.append(QJsonObject{{"preset", presetJson(document.preset)},
                                   {"saved", presetJson(document.saved)},
                                   {"source", document.source}});
    const QJsonObject json{{"format", kRecoveryFormat}, {"running", record.running}, {"unsaved", unsaved}};
    writeFile(m_path, QJsonValue(json).toJson());
}

} // namespace meniscus::ui
