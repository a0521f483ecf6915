// Reads the records that Meniscus keeps for itself, such as run.json, whatever has become of them.
#pragma once

#include "core/preset/json.h"

namespace meniscus {

/// Empty if the file is missing or damaged.
Json objectInFile(const QString& path, qint64 maxBytes);

/// These give null, nothing or 0 for what is missing or of another type.
const Json& memberOf(const Json& object, const char* key);
QString textIn(const Json& json);
QStringList textsIn(const Json& list);
double numberIn(const Json& json);

Json listOfTexts(const QStringList& texts);

} // namespace meniscus
