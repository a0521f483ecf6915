#include "core/model/item_kind.h"

#include "core/error.h"
#include "core/text.h"

namespace meniscus {

const ItemKind& findKind(const ItemList& list, const QString& name)
{
    QStringList names;
    for (const ItemKind& kind : list.kinds) {
        if (list.kindField.isEmpty() || kind.name == name.toLower())
            return kind;
        names.append(kind.name);
    }
    if (name.isEmpty())
        throw badInput(QString("\"%1\" is missing. Give one of: %2.").arg(list.kindField, names.join(", ")));
    throw badInput(
        QString("unknown %1 \"%2\". %3").arg(list.kindField, name.left(100), suggestion(name, names)));
}

const ItemKind& kindOf(const Values& item, const ItemList& list)
{
    return findKind(list, toText(item.value(list.kindField)));
}

} // namespace meniscus
