#include "core/preset/comparison.h"

#include "core/error.h"
#include "core/model/item_kind.h"
#include "core/preset/preset_file.h"

#include <QRegularExpression>

#include <optional>

namespace meniscus {
namespace {

/// A longer list, such as a recorded gesture, is one row.
constexpr qsizetype kMaxComparedItems = 50;

QString withUnit(const Values& values, const Knob& knob)
{
    return knob.withUnit(values.value(knob.key, knob.defaultValue));
}

QString itemSummary(const Values& item, const ItemList& list)
{
    if (item.isEmpty())
        return {};
    const ItemKind& kind = kindOf(item, list);
    QStringList parts{kind.name};
    for (const Knob& field : kind.fields)
        if (field.required || item.value(field.key) != field.defaultValue)
            parts.append(field.key + ' ' + withUnit(item, field));
    parts.removeAll(QString());
    return parts.join(", ");
}

QList<Difference> listDifferences(const QList<Values>& first, const QList<Values>& second,
                                  const ItemList& list)
{
    const QString key = "scene." + list.key;
    const QString label = list.key.left(1).toUpper() + list.key.mid(1);
    const qsizetype count = std::max(first.size(), second.size());
    if (first != second && count > kMaxComparedItems)
        return {{key, label, QString("%1 items").arg(first.size()),
                 QString("%1 other items").arg(second.size())}};

    QList<Difference> rows;
    for (qsizetype i = 0; i < count; ++i) {
        const Values a = first.value(i);
        const Values b = second.value(i);
        const QString place = QString("%1[%2]").arg(key).arg(i);
        const QString item = QString("%1 %2").arg(label).arg(i + 1);
        if (a.isEmpty() || b.isEmpty() || &kindOf(a, list) != &kindOf(b, list)) {
            rows.append({place, item, itemSummary(a, list), itemSummary(b, list)});
            continue;
        }
        for (const Knob& field : kindOf(a, list).fields)
            if (a.value(field.key) != b.value(field.key))
                rows.append({place + '.' + field.key, item + " › " + field.label, withUnit(a, field),
                             withUnit(b, field)});
    }
    return rows;
}

QString shellWord(QString word)
{
    static const QRegularExpression plain(R"(\A[\w./=+,:-]+\z)");
    return plain.match(word).hasMatch() ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

std::optional<Preset> readIfPossible(const QString& nameOrPath, const SimulationTypes& types)
{
    try {
        return loadPreset(nameOrPath, types);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

QList<Difference> differences(const Preset& first, const Preset& second)
{
    if (first.type != second.type)
        return {{"simulation", "Simulation", first.type->label, second.type->label}};
    QList<Difference> rows;
    for (const Knob* knob : differingKnobs(first, second))
        rows.append({knob->key, knob->group + " › " + knob->label, withUnit(first.knobs, *knob),
                     withUnit(second.knobs, *knob)});
    for (const ItemList& list : first.type->scene)
        rows.append(listDifferences(first.scene.value(list.key), second.scene.value(list.key), list));
    return rows;
}

QString runCommandFor(const Preset& preset, const QStringList& bases, const SimulationTypes& types)
{
    const QString out = " --out " + shellWord(fileStemFor(preset.name) + "-run");
    for (const QString& source : bases) {
        const std::optional<Preset> base = readIfPossible(source, types);
        if (!base || base->type != preset.type || base->scene != preset.scene)
            continue;
        QString command = "meniscus run " + shellWord(source) + out;
        for (const Knob* knob : differingKnobs(preset, *base))
            command += " --set " + shellWord(knob->key + '=' + toText(preset.knobs[knob->key]));
        return command;
    }
    return "meniscus run /dev/stdin" + out + " <<'PRESET'\n" + formatPreset(preset, {}) + "PRESET\n";
}

} // namespace meniscus
