#include "ui/presets/preset_library.h"

#include "core/error.h"
#include "core/files.h"
#include "core/lab/lab.h"
#include "core/preset/json.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/preset/preset_png.h"
#include "ui/presets/thumbnails.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace meniscus::ui {
namespace {

constexpr auto kRecentKey = "presets/recent";
constexpr qsizetype kMaxRecent = 10;

/// STEM.json in the folder, or else STEM-2.json and so on. `own` counts as free.
QString freePresetPath(const QDir& folder, const QString& stem, const QString& own = {})
{
    QString path = folder.absoluteFilePath(stem + ".json");
    for (int number = 2; path != own && QFileInfo::exists(path); ++number)
        path = folder.absoluteFilePath(QString("%1-%2.json").arg(stem).arg(number));
    return path;
}

void requireOwnFile(const QString& source)
{
    if (fileToSaveTo(source).isEmpty())
        throw badInput(source + ": is read-only. Duplicate it, and change the copy.");
}

/// The file's text as `renamed`. Its comments and layout stay if swapping the name in it is enough.
QByteArray renamedText(const QString& path, const QString& oldName, const Preset& renamed,
                       const SimulationTypes& types)
{
    const QString folder = QFileInfo(path).absolutePath();
    QByteArray text = readFile(path, kMaxPresetBytes);
    text.replace(formatJson(toJson(oldName)).trimmed(), formatJson(toJson(renamed.name)).trimmed());
    try {
        return parsePreset(text, types, folder) == renamed ? text : formatPreset(renamed, folder);
    } catch (const Error&) {
        return formatPreset(renamed, folder); // the old name was also a key
    }
}

} // namespace

QString userPresetFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/meniscus/presets";
}

PresetLibrary::PresetLibrary(Lab& lab, QObject* parent) : QObject(parent), m_lab(lab)
{
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &PresetLibrary::changed);
    if (!lab.document().source.isEmpty())
        addRecent(lab.document().source);
    announce();
}

QList<PresetEntry> PresetLibrary::entries() const
{
    QStringList files = recentFiles();
    files.removeIf(isPngFile);
    for (const QFileInfo& file : QDir(userPresetFolder()).entryInfoList({"*.json"}, QDir::Files))
        files.append(file.absoluteFilePath());
    files.removeDuplicates();
    files.sort(Qt::CaseInsensitive);

    QList<PresetEntry> list;
    for (const QString& source : files + builtInPresetNames()) {
        PresetEntry& entry = list.emplace_back();
        entry.source = source;
        entry.isBuiltIn = !files.contains(source);
        try {
            entry.preset = m_lab.read(source);
        } catch (const Error& error) {
            entry.preset.name = QFileInfo(source).fileName();
            entry.error = error.message();
        }
    }
    return list;
}

QString PresetLibrary::currentSource() const
{
    if (!m_lab.document().source.isEmpty())
        return m_lab.document().source;
    for (const PresetEntry& entry : entries())
        if (entry.isBuiltIn && entry.preset.type == m_lab.preset().type &&
            entry.preset.name == m_lab.preset().name)
            return entry.source;
    return {};
}

QStringList PresetLibrary::recentFiles()
{
    QStringList files = QSettings().value(kRecentKey).toStringList();
    files.removeIf([](const QString& path) { return !QFileInfo(path).isFile(); });
    return files;
}

void PresetLibrary::addRecent(const QString& path)
{
    QStringList files = QStringList(QFileInfo(path).absoluteFilePath()) + recentFiles();
    files.removeDuplicates();
    QSettings().setValue(kRecentKey, files.mid(0, kMaxRecent));
    announce();
}

void PresetLibrary::clearRecent()
{
    QSettings().remove(kRecentKey);
    announce();
}

QString PresetLibrary::duplicate(const QString& source)
{
    Preset preset = m_lab.read(source);
    QStringList taken;
    for (const PresetEntry& entry : entries())
        taken.append(entry.preset.name);
    const QString name = preset.name + " copy";
    preset.name = name;
    for (int number = 2; taken.contains(preset.name); ++number)
        preset.name = name + ' ' + QString::number(number);
    return adopt(preset, source, false);
}

QString PresetLibrary::import(const QString& path)
{
    return adopt(m_lab.read(path), path, true);
}

QString PresetLibrary::rename(const QString& path, const QString& name, const QString& description)
{
    requireOwnFile(path);
    if (name.trimmed().isEmpty())
        throw badInput(path + ": name: is empty. Give the preset a name.");
    Preset preset = m_lab.read(path);
    const QString oldName = std::exchange(preset.name, name.trimmed());
    preset.description = description;
    QString target =
        preset.name == oldName ? path : freePresetPath(QFileInfo(path).dir(), fileStemFor(name), path);
    writeFile(target, renamedText(path, oldName, preset, m_lab.types()));
    if (QFile old(path); target != path && !old.remove()) {
        QFile::remove(target);
        throw badInput(
            QString("%1: can't be renamed (%2). Duplicate it instead.").arg(path, old.errorString()));
    }
    m_lab.followFile(path, target, preset);
    addRecent(target);
    return target;
}

void PresetLibrary::moveToTrash(const QString& path)
{
    requireOwnFile(path);
    QFile file(path);
    if (!file.moveToTrash())
        throw badInput(
            QString("%1: can't be moved to the trash (%2), so it is kept. Remove it with a file manager.")
                .arg(path, file.errorString()));
    m_trashed.append({path, file.fileName()});
    for (const SimulationType* type : m_lab.types())
        if (const Document* open = m_lab.documentOf(*type); open && open->source == path)
            m_lab.followFile(path, {}, open->preset);
    announce();
}

QString PresetLibrary::restore()
{
    const Trashed last = m_trashed.takeLast();
    const QFileInfo original(last.path);
    QString target =
        original.exists() ? freePresetPath(original.dir(), original.completeBaseName()) : last.path;
    if (QFile file(last.inTrash); !file.rename(target)) {
        announce();
        throw badInput(QString("%1: can't be restored (%2). Look for it in the trash.")
                           .arg(last.path, file.errorString()));
    }
    // The freedesktop.org trash keeps a note on each file, and Qt has no call that takes a file back.
    const QFileInfo trashed(last.inTrash);
    QFile::remove(trashed.path() + "/../info/" + trashed.fileName() + ".trashinfo");
    addRecent(target);
    return target;
}

QString PresetLibrary::adopt(const Preset& preset, const QString& source, bool withFiles)
{
    QDir().mkpath(userPresetFolder());
    QString path = freePresetPath(userPresetFolder(), fileStemFor(preset.name));
    if (withFiles)
        savePresetWithFiles(preset, path);
    else
        savePreset(preset, path);
    cacheThumbnail(m_lab.read(path), thumbnailOf(preset, source));
    announce();
    return path;
}

void PresetLibrary::announce()
{
    if (m_watcher.directories().isEmpty() && QFileInfo::exists(userPresetFolder()))
        m_watcher.addPath(userPresetFolder());
    emit changed();
}

} // namespace meniscus::ui
