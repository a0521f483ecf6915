#include "core/preset/named_files.h"

#include "core/error.h"
#include "core/files.h"
#include "core/model/item_kind.h"
#include "core/preset/preset_file.h"

#include <QDir>

namespace meniscus {
namespace {

bool canNameFiles(const ItemList& list)
{
    return std::ranges::any_of(list.kinds, [](const ItemKind& kind) {
        return std::ranges::count(kind.fields, Knob::Type::File, &Knob::type) > 0;
    });
}

} // namespace

void visitFiles(Preset& preset, const std::function<void(QString&)>& visit)
{
    const auto visitValues = [&](Values& values, const std::vector<Knob>& knobs) {
        for (const Knob& knob : knobs)
            if (knob.type == Knob::Type::File && !toText(values.value(knob.key, QString())).isEmpty())
                visit(std::get<QString>(values[knob.key]));
    };
    visitValues(preset.knobs, preset.type->knobs);
    for (const ItemList& list : preset.type->scene)
        if (preset.scene.contains(list.key) && canNameFiles(list))
            for (Values& item : preset.scene[list.key])
                visitValues(item, kindOf(item, list).fields);
}

QStringList namedFiles(Preset preset)
{
    QStringList paths;
    visitFiles(preset, [&](const QString& path) { paths.append(path); });
    paths.removeDuplicates();
    return paths;
}

void requireNamedFiles(const Preset& preset)
{
    for (const QString& path : namedFiles(preset))
        if (const QFileInfo file(path); !file.isFile() || !file.isReadable())
            throw badInput(path + ": can't be read. Check the path and its permissions.");
}

void savePresetWithFiles(Preset preset, const QString& path)
{
    requireNamedFiles(preset);
    const QFileInfo target(path);
    const QDir folder(target.absoluteDir().filePath(target.completeBaseName() + "-files"));
    QMap<QString, QString> copies;
    for (const QString& source : namedFiles(preset)) {
        const QFileInfo original(source);
        if (source.startsWith(':') || original.absoluteDir() == folder) {
            copies[source] = source; // built in, or there already
            continue;
        }
        QString copy = folder.filePath(original.fileName());
        for (int number = 2; QFileInfo::exists(copy); ++number)
            copy = folder.filePath(QString::number(number) + '-' + original.fileName());
        makeFolder(folder.path());
        copyFile(source, copy);
        copies[source] = copy;
    }
    visitFiles(preset, [&](QString& file) { file = copies[file]; });
    savePreset(preset, path);
}

} // namespace meniscus
