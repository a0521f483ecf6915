#include "core/model/preset_keys.h"

#include "core/error.h"
#include "core/model/item_kind.h"
#include "core/text.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace meniscus {
namespace {

constexpr QLatin1StringView kScenePrefix("scene.");
constexpr QLatin1StringView kNameField("name");

struct KeyedItem
{
    QString list;
    qsizetype index = 0;
    QString name; ///< as it stands in a key
    QString label;
    const ItemKind* kind = nullptr;

    QString keyOf(const Knob& field) const { return kScenePrefix + list + '.' + name + '.' + field.key; }

    Knob knobFor(Knob field) const
    {
        field.key = keyOf(field);
        field.label = label + ": " + field.label;
        field.group = "Scene";
        field.inactiveReason = {};
        return field;
    }
};

/// The items that can have a name. One without, or with the same as another, gets a number that is no name.
std::vector<KeyedItem> keyedItems(const Preset& preset, const ItemList& list)
{
    const auto takesName = [](const ItemKind& kind) {
        return std::ranges::count(kind.fields, kNameField, &Knob::key) > 0;
    };
    if (std::ranges::none_of(list.kinds, takesName))
        return {};
    const QList<Values> items = preset.scene.value(list.key);
    QStringList names;
    QHash<QString, int> uses;
    for (const Values& item : items)
        ++uses[names.emplaceBack(toText(item.value(kNameField, QString())))];

    std::vector<KeyedItem> keyed;
    for (qsizetype i = 0; i < items.size(); ++i) {
        const ItemKind& kind = kindOf(items[i], list);
        if (!takesName(kind))
            continue;
        if (!names[i].isEmpty() && uses.value(names[i]) == 1)
            keyed.push_back({list.key, i, names[i], names[i], &kind});
        else if (const QString number = QString::number(i); uses.value(number) != 1)
            keyed.push_back({list.key, i, number, list.key + ' ' + number, &kind});
    }
    return keyed;
}

std::pair<KeyedItem, Knob> findItemField(const Preset& preset, const QString& key)
{
    const QString listKey = key.section('.', 1, 1), name = key.section('.', 2, -2);
    QStringList known;
    for (const ItemList& list : preset.type->scene)
        known.append(list.key);
    if (key.count('.') < 3)
        throw badInput("is too short. Write scene.LIST.NAME.FIELD, as in scene.obstacles.hull.offset.");
    if (!known.contains(listKey))
        throw badInput(QString("there is no list \"%1\". %2").arg(listKey, suggestion(listKey, known)));

    const ItemList& list = preset.type->scene[size_t(known.indexOf(listKey))];
    known.clear();
    for (const KeyedItem& item : keyedItems(preset, list)) {
        if (item.name == name) {
            std::vector<Knob> fields = item.kind->fields;
            std::erase_if(fields, [](const Knob& field) { return field.key == kNameField; });
            return {item, findKnob(fields, key.section('.', -1))};
        }
        known.append(item.name);
    }
    const auto hasName = [&](const Values& item) { return item.value(kNameField) == Value(name); };
    if (std::ranges::count_if(preset.scene.value(listKey), hasName) > 1)
        throw badInput(
            QString("several items are called \"%1\". Use the number of one, from 0, or rename them.")
                .arg(name));
    throw badInput(QString("scene.%1 has no item called \"%2\". %3")
                       .arg(listKey, name.left(100), suggestion(name, known)));
}

std::pair<KeyedItem, Knob> itemField(const Preset& preset, const QString& key)
{
    return within(key.left(200), [&] { return findItemField(preset, key); });
}

Knob findWholeKey(const Preset& preset, const QString& key)
{
    if (!key.startsWith(kScenePrefix))
        return findKnob(preset.type->knobs, key);
    const auto [item, field] = itemField(preset, key);
    return item.knobFor(field);
}

bool isWholeKey(const Preset& preset, const QString& key)
{
    try {
        findWholeKey(preset, key);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// One number of a vector.
struct VectorComponent
{
    Knob vector;
    qsizetype index = 0;

    static QString nameOf(const Knob& vector, qsizetype index)
    {
        return vector.components <= 3 ? QString(QChar(u"xyz"[index])) : QString::number(index);
    }

    Knob knob() const
    {
        Knob number = vector;
        number.key += '.' + nameOf(vector, index);
        number.label += ", " + nameOf(vector, index);
        number.type = Knob::Type::Number;
        number.components = 0;
        number.optional = false;
        const auto* usual = std::get_if<QList<double>>(&vector.defaultValue);
        number.defaultValue = usual ? usual->value(index) : 0.0;
        return number;
    }

    QList<double> wholeIn(const Preset& preset) const
    {
        const Value value = valueAt(preset, vector.key);
        if (const auto* numbers = std::get_if<QList<double>>(&value); numbers && index < numbers->size())
            return *numbers;
        throw badInput(QString("%1: is %2, so its other numbers are not known. Set the whole of it first.")
                           .arg(vector.key, toText(value)));
    }
};

/// Nothing unless the key is another with .x, .y, .z, .N or [N] after it.
std::optional<VectorComponent> componentAt(const Preset& preset, const QString& key)
{
    static const QRegularExpression ending(R"((?|\.([xyz]|\d+)|\[(\d+)\])\z)");
    const QRegularExpressionMatch match = ending.match(key);
    if (!match.hasMatch() || isWholeKey(preset, key))
        return {};
    const QString stem = key.first(match.capturedStart()), name = match.captured(1);
    // What is too short to be a key gets the better suggestion with its ending.
    if (stem.count('.') < (key.startsWith(kScenePrefix) ? 3 : 1) && !isWholeKey(preset, stem))
        return {};
    const Knob vector = findWholeKey(preset, stem);
    if (vector.type != Knob::Type::Vector || vector.components == 0)
        throw badInput(
            QString("%1: is no vector, so it has no component %2. Set %1 itself.").arg(stem, name.left(20)));
    QStringList names;
    for (qsizetype i = 0; i < vector.components; ++i) {
        names.append(VectorComponent::nameOf(vector, i));
        if (name == names.back() || name == QString::number(i))
            return VectorComponent{vector, i};
    }
    throw badInput(QString("%1: has no component %2. Use one of %3, or a number from 0 to %4.")
                       .arg(stem, name.left(20), names.join(", "), QString::number(vector.components - 1)));
}

} // namespace

std::vector<Knob> presetKeys(const Preset& preset)
{
    std::vector<Knob> keys = preset.type->knobs;
    for (const ItemList& list : preset.type->scene)
        for (const KeyedItem& item : keyedItems(preset, list))
            for (const Knob& field : item.kind->fields)
                if (field.key != kNameField)
                    keys.push_back(item.knobFor(field));
    return keys;
}

Knob findKey(const Preset& preset, const QString& key)
{
    const std::optional<VectorComponent> component = componentAt(preset, key);
    return component ? component->knob() : findWholeKey(preset, key);
}

Value valueAt(const Preset& preset, const QString& key)
{
    if (const std::optional<VectorComponent> component = componentAt(preset, key))
        return component->wholeIn(preset).at(component->index);
    if (!key.startsWith(kScenePrefix))
        return preset.knobs.value(findKey(preset, key).key);
    const auto [item, field] = itemField(preset, key);
    return preset.scene[item.list][item.index].value(field.key, field.defaultValue);
}

void setValueAt(Preset& preset, const QString& key, const Value& value)
{
    if (const std::optional<VectorComponent> component = componentAt(preset, key)) {
        QList<double> numbers = component->wholeIn(preset);
        numbers[component->index] = std::get<double>(component->knob().checked(value));
        return setValueAt(preset, component->vector.key, numbers);
    }
    if (!key.startsWith(kScenePrefix)) {
        preset.knobs[key] = findKnob(preset.type->knobs, key).checked(value);
        return;
    }
    const auto [item, field] = itemField(preset, key);
    preset.scene[item.list][item.index][field.key] = item.knobFor(field).checked(value);
}

std::pair<QString, QString> splitAssignment(const Preset& preset, const QString& assignment)
{
    qsizetype sign = assignment.indexOf('=');
    if (sign < 0)
        throw badInput(QString("\"%1\" has no value. Write KEY=VALUE.").arg(assignment));
    if (assignment.startsWith(kScenePrefix))
        for (const Knob& knob : presetKeys(preset))
            if (assignment.startsWith(knob.key))
                sign = std::max(sign, assignment.indexOf('=', knob.key.size()));
    return {assignment.first(sign).trimmed(), assignment.sliced(sign + 1)};
}

Value parseTyped(const Knob& knob, const QString& text)
{
    const bool isPath = knob.type == Knob::Type::File && !text.isEmpty();
    return knob.parse(isPath ? QFileInfo(text).absoluteFilePath() : text);
}

} // namespace meniscus
