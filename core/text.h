// Numbers and hints as text, the same in every locale.
#pragma once

#include <QStringList>

namespace meniscus {

/// The shortest text that reads back as exactly this number.
QString exactNumber(double number);

/// "4,055,040".
QString groupedNumber(double count);

/// "1.5 GB".
QString byteSize(double bytes);

/// "42 s", "3 min 05 s" or "2 h 10 min".
QString duration(double seconds);

/// "Did you mean …?" with the nearest of `known`, or the whole list when none is near and the list is short.
QString suggestion(const QString& unknown, const QStringList& known);

} // namespace meniscus
