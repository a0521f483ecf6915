// The presets that the user can choose from, and what can be done to their files. It shows no dialogs.
#pragma once

#include "core/model/preset.h"

#include <QFileSystemWatcher>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// Where the user's presets go unless they choose otherwise. It may not exist yet.
QString userPresetFolder();

struct PresetEntry
{
    QString source; ///< a built-in name or an absolute path
    bool isBuiltIn = false;
    Preset preset; ///< as the Lab reads it; with only a name if it can't be read
    QString error;
};

/// What fails throws, and leaves the files as they were. Nothing here overwrites another preset.
class PresetLibrary : public QObject
{
    Q_OBJECT

public:
    explicit PresetLibrary(Lab& lab, QObject* parent = nullptr);

    /// The user's folder, the recent files elsewhere, and then the built-in presets.
    QList<PresetEntry> entries() const;
    /// The file or the built-in name of the Lab's preset; empty if it has neither.
    QString currentSource() const;

    /// Those that still exist, newest first.
    static QStringList recentFiles();
    void addRecent(const QString& path);
    void clearRecent();

    /// These three return the new file. A duplicate and an import land in the user's folder.
    QString duplicate(const QString& source);
    QString import(const QString& path);
    QString rename(const QString& path, const QString& name, const QString& description);

    void moveToTrash(const QString& path);
    bool canRestore() const { return !m_trashed.isEmpty(); }
    /// Brings back the last that went to the trash, and returns its file.
    QString restore();

signals:
    void changed();

private:
    struct Trashed
    {
        QString path;
        QString inTrash;
    };

    QString adopt(const Preset& preset, const QString& source, bool withFiles);
    void announce();

    Lab& m_lab;
    QFileSystemWatcher m_watcher;
    QList<Trashed> m_trashed;
};

} // namespace meniscus::ui
