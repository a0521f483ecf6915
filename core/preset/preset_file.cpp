#include "core/preset/preset_file.h"

#include "core/error.h"
#include "core/files.h"
#include "core/model/item_kind.h"
#include "core/preset/json.h"
#include "core/preset/preset_png.h"
#include "core/text.h"

#include <QDir>
#include <QRegularExpression>

namespace meniscus {
namespace {

constexpr auto kBuiltInFolder = ":/presets";

void requireObject(const Json& json)
{
    if (!json.is_object())
        throw badInput("must be a JSON object. Put its keys and values between { and }.");
}

void requireKnownKeys(const Json& object, const QStringList& known)
{
    requireObject(object);
    for (const auto& item : object.items())
        if (const QString key = QString::fromStdString(item.key()); !known.contains(key))
            throw badInput(QString("unknown key \"%1\". %2").arg(key.left(100), suggestion(key, known)));
}

QString readText(const Json& object, const QString& key, const QString& fallback)
{
    const auto found = object.find(key.toStdString());
    if (found == object.end())
        return fallback;
    if (!found->is_string())
        throw badInput(key + ": must be text. Put it in double quotes.");
    return QString::fromStdString(found->get<std::string>());
}

/// Unlike Json::value(), it copies nothing.
const Json& memberOr(const Json& object, const QString& key, const Json& fallback)
{
    const auto found = object.find(key.toStdString());
    return found == object.end() ? fallback : *found;
}

QString readPath(QString written, const QDir& folder)
{
    if (written.isEmpty())
        return {};
    QString path = QDir::cleanPath(folder.absoluteFilePath(written.replace('\\', '/')));
    // JSON has read the \t of "parts\tank.stl" as a tab.
    if (std::ranges::any_of(written, [](QChar letter) { return letter < u' '; }) && !QFileInfo::exists(path))
        throw badInput(R"(has a backslash that JSON reads as an escape. Write / or \\ for each backslash.)");
    return path;
}

Values readValues(const Json& object, const std::vector<Knob>& knobs, const QDir& folder)
{
    requireObject(object);
    Values values = defaultValues(knobs);
    for (const auto& [key, json] : object.items()) {
        const Knob& knob = findKnob(knobs, QString::fromStdString(key));
        Value value = knob.optional && json.is_null() ? leftOut() : toValue(json);
        if (knob.isTextual() && !json.is_string())
            throw badInput(
                QString("%1: must be in double quotes. Use %2.").arg(knob.key, knob.expectation()));
        if (knob.type == Knob::Type::File)
            value = within(knob.key, [&] { return readPath(toText(value), folder); });
        values[knob.key] = knob.checked(value);
    }
    for (const Knob& knob : knobs)
        if (knob.required && !object.contains(knob.key.toStdString()))
            throw badInput(QString("\"%1\" is missing. Give %2.").arg(knob.key, knob.expectation()));
    return values;
}

Values readItem(Json json, const ItemList& list, const QDir& folder)
{
    requireObject(json);
    if (list.kindField.isEmpty())
        return readValues(json, list.kinds.front().fields, folder);
    const ItemKind& kind = findKind(list, readText(json, list.kindField, {}));
    json.erase(list.kindField.toStdString());
    Values item = readValues(json, kind.fields, folder);
    item.insert(list.kindField, kind.name);
    return item;
}

Scene readScene(const Json& json, const SimulationType& type, const QDir& folder)
{
    QStringList keys;
    for (const ItemList& list : type.scene)
        keys.append(list.key);
    within("scene", [&] { requireKnownKeys(json, keys); });

    const Json none = Json::array();
    Scene scene;
    for (const ItemList& list : type.scene) {
        const QString place = "scene." + list.key;
        const Json& items = memberOr(json, list.key, none);
        if (!items.is_array())
            throw badInput(place + ": must be a list. Put its items between [ and ].");
        if (qsizetype(items.size()) > list.maxItems)
            throw badInput(
                QString("%1: has %2 items. Use at most %3.")
                    .arg(place, groupedNumber(double(items.size())), groupedNumber(double(list.maxItems))));
        for (size_t i = 0; i < items.size(); ++i)
            scene[list.key].append(within(QString("%1[%2]").arg(place).arg(i),
                                          [&] { return readItem(items[i], list, folder); }));
    }
    return scene;
}

void checkFormat(const Json& root)
{
    const Json format = root.value("format", Json(kPresetFormat));
    if (format.is_number() && format > kPresetFormat)
        throw badInput(QString("format: %1 is newer than this Meniscus reads (%2). Update Meniscus.")
                           .arg(toText(toValue(format)))
                           .arg(kPresetFormat));
    if (format != kPresetFormat)
        throw badInput(QString("format: is no known format. Use %1.").arg(kPresetFormat));
}

void writeValues(Json& json, const Values& values, const std::vector<Knob>& knobs, const QString& folder)
{
    for (const Knob& knob : knobs) {
        Value value = values.value(knob.key, knob.defaultValue);
        if (knob.isLeftOut(value))
            continue;
        if (knob.type == Knob::Type::File && !folder.isEmpty() && !toText(value).isEmpty() &&
            !toText(value).startsWith(':')) // a built-in file is in no folder
            value = QDir(folder).relativeFilePath(toText(value));
        json[knob.key.toStdString()] = toJson(value);
    }
}

Preset loadFile(const QString& path, const SimulationTypes& types)
{
    const QByteArray bytes =
        isPngFile(path) ? within(path, [&] { return presetInPng(path); }) : readFile(path, kMaxPresetBytes);
    const QFileInfo file(path);
    Preset preset = within(path, [&] { return parsePreset(bytes, types, file.absolutePath()); });
    if (preset.name.isEmpty())
        preset.name = file.completeBaseName();
    return preset;
}

} // namespace

Preset parsePreset(const QByteArray& json, const SimulationTypes& types, const QString& folder)
{
    const Json root = parseJson(json);
    requireObject(root);
    checkFormat(root); // first, since a newer format may well have keys that this one lacks
    requireKnownKeys(root, {"format", "simulation", "name", "description", "knobs", "scene"});
    if (!root.contains("simulation"))
        throw badInput(QString(R"("simulation" is missing. Add "simulation": "%1", for instance.)")
                           .arg(types.front()->key));

    Preset preset;
    preset.type = &findType(types, readText(root, "simulation", {}));
    preset.name = readText(root, "name", {});
    preset.description = readText(root, "description", {});
    const Json none = Json::object();
    preset.knobs = within(
        "knobs", [&] { return readValues(memberOr(root, "knobs", none), preset.type->knobs, folder); });
    preset.scene = readScene(memberOr(root, "scene", none), *preset.type, folder);
    return preset;
}

QByteArray formatPreset(const Preset& preset, const QString& folder)
{
    Json root{{"format", kPresetFormat},     {"simulation", toJson(preset.type->key)},
              {"name", toJson(preset.name)}, {"description", toJson(preset.description)},
              {"knobs", Json::object()},     {"scene", Json::object()}};
    for (const Knob& knob : preset.type->knobs) // those that have a value get it next, in this order
        root["knobs"][knob.key.toStdString()] = "auto";
    writeValues(root["knobs"], preset.knobs, preset.type->knobs, folder);
    for (const ItemList& list : preset.type->scene) {
        for (const Values& item : preset.scene.value(list.key)) {
            const ItemKind& kind = kindOf(item, list);
            Json json = Json::object();
            if (!list.kindField.isEmpty())
                json[list.kindField.toStdString()] = toJson(kind.name);
            writeValues(json, item, kind.fields, folder);
            root["scene"][list.key.toStdString()].push_back(json);
        }
    }
    return formatJson(root);
}

Preset loadPreset(const QString& nameOrPath, const SimulationTypes& types)
{
    if (nameOrPath == kPipedPreset)
        return within("the preset", [&] {
            return parsePreset(readFile("/dev/stdin", kMaxPresetBytes), types, QDir::currentPath());
        });
    const QStringList builtIn = builtInPresetNames();
    if (builtIn.contains(nameOrPath))
        return loadFile(QString("%1/%2.json").arg(kBuiltInFolder, nameOrPath), types);
    if (!QFileInfo::exists(nameOrPath) && !nameOrPath.contains('/') && !nameOrPath.contains('.'))
        throw badInput(QString("\"%1\" is neither a file nor a built-in preset. %2")
                           .arg(nameOrPath, suggestion(nameOrPath, builtIn)));
    if (const QString inside = QDir(nameOrPath).filePath("preset.json"); QFileInfo::exists(inside))
        throw badInput(
            QString("%1 is a folder. Give the preset in it, which is %2.").arg(nameOrPath, inside));
    return loadFile(nameOrPath, types);
}

void savePreset(const Preset& preset, const QString& path)
{
    writeFile(path, formatPreset(preset, QFileInfo(path).absolutePath()));
}

QString fileToSaveTo(const QString& nameOrPath)
{
    const bool isReadOnly =
        nameOrPath == kPipedPreset || builtInPresetNames().contains(nameOrPath) || isPngFile(nameOrPath);
    return isReadOnly ? QString() : QFileInfo(nameOrPath).absoluteFilePath();
}

QString fileStemFor(const QString& name)
{
    static const QRegularExpression separators("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = name.left(60).toLower().split(separators, Qt::SkipEmptyParts).join('-');
    return stem.isEmpty() ? "preset" : stem;
}

QStringList builtInPresetNames()
{
    QStringList names;
    for (const QFileInfo& file : QDir(kBuiltInFolder).entryInfoList({"*.json"}))
        names.append(file.completeBaseName());
    names.sort();
    return names;
}

} // namespace meniscus
