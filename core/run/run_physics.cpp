#include "core/run/run_physics.h"

#include "core/files.h"
#include "core/model/item_kind.h"
#include "core/model/state_stream.h"

#include <QCryptographicHash>

namespace meniscus {

RunPhysics physicsOf(const Preset& preset)
{
    RunPhysics physics{{"simulation", preset.type->key}};
    const auto add = [&](const QString& place, const Values& values, const std::vector<Knob>& knobs) {
        for (const Knob& knob : knobs) {
            const Value value = values.value(knob.key, knob.defaultValue);
            if (knob.effect != Knob::Effect::Display && knob.effect != Knob::Effect::Camera &&
                value != knob.defaultValue)
                physics[place + knob.key] = knob.type == Knob::Type::File
                                                ? "a file with the SHA-1 " + digestOfFile(toText(value))
                                                : toText(value);
        }
    };
    add({}, preset.knobs, preset.type->knobs);
    for (const ItemList& list : preset.type->scene) {
        for (int index = 0; const Values& item : preset.scene.value(list.key)) {
            const QString place = QString("scene.%1[%2]").arg(list.key).arg(index++);
            physics[place] = "a " + kindOf(item, list).name;
            add(place + '.', item, kindOf(item, list).fields);
        }
    }
    return physics;
}

QString digestOfPhysics(const RunPhysics& physics)
{
    QByteArray bytes;
    StateStream stream(&bytes);
    stream << physics;
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

QString changeOfPhysics(const RunPhysics& before, const RunPhysics& after)
{
    QStringList keys = QStringList{"simulation"} + before.keys() + after.keys();
    keys.removeDuplicates();
    keys.removeIf([&](const QString& key) { return before.value(key) == after.value(key); });
    if (keys.isEmpty())
        return {};
    const QString& key = keys.front();
    const QString unset = key.endsWith(']') ? "absent" : "at its default";
    return QString("%1 was %2, and is now %3%4")
        .arg(key, before.value(key, unset), after.value(key, unset),
             keys.size() > 1 ? QString(" (%1 settings differ)").arg(keys.size()) : QString());
}

} // namespace meniscus
