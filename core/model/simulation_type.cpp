#include "core/model/simulation_type.h"

#include "core/error.h"
#include "core/text.h"

namespace meniscus {

const SimulationType& findType(const SimulationTypes& types, const QString& key)
{
    QStringList keys;
    for (const SimulationType* type : types) {
        if (type->key == key.toLower())
            return *type;
        keys.append(type->key);
    }
    throw badInput(QString("unknown simulation \"%1\". %2").arg(key.left(100), suggestion(key, keys)));
}

} // namespace meniscus
