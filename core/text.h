// Text from bytes, and numbers and hints as text, the same in every locale.
#pragma once

#include <QStringList>

#include <optional>

namespace meniscus {

/// The shortest text that reads back as exactly this number.
QString exactNumber(double number);

/// For a person to read. A number of more than ten digits becomes "1/60" if it is exactly that, and is
/// otherwise rounded to six.
QString readableNumber(double number);

/// With three significant digits, for a sentence.
QString roughNumber(double number);

/// The value of a fraction such as "1/60". Nothing for any other text.
std::optional<double> fractionIn(const QString& text);

/// "4,055,040".
QString groupedNumber(double count);

/// "1.5 GB".
QString dataSize(double bytes, int decimals = 1);

/// The nearest number that has so many significant decimal digits.
double roundedToDigits(double number, int digits);

/// From UTF-8, or from UTF-16 or UTF-32 with a byte-order mark. Any other byte becomes U+FFFD.
QString textOf(const QByteArray& bytes);

/// The same as bytes again, which are not copied unless they have a byte-order mark.
QByteArray asUtf8(const QByteArray& bytes);

/// "line 12", for the character at `offset`.
QString lineAt(std::string_view text, size_t offset);

/// With a decimal point or comma, or as a fraction. Nothing if it is no number, or an ambiguous one.
std::optional<double> typedNumber(const QString& typed);

/// Such as "1,000", whose comma may group thousands or start decimals.
bool isAmbiguousNumber(const QString& typed);

/// Asks which of its two meanings an ambiguous number has.
QString questionAbout(const QString& typed);

/// "42 s", "3 min 05 s" or "2 h 10 min".
QString duration(double seconds);

/// "Did you mean …?" with the nearest of `known`, or the whole list when none is near and the list is short.
QString suggestion(const QString& unknown, const QStringList& known);

/// As 16 hexadecimal digits.
QString hashText(quint64 hash);

} // namespace meniscus
