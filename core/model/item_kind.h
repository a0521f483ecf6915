// Which of a list's kinds a scene item is.
#pragma once

#include "core/model/simulation_type.h"

namespace meniscus {

/// In any letter case. Throws, with a suggestion, if the list has no such kind.
const ItemKind& findKind(const ItemList& list, const QString& name);

const ItemKind& kindOf(const Values& item, const ItemList& list);

} // namespace meniscus
