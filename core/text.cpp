#include "core/text.h"

#include <QLocale>
#include <QRegularExpression>
#include <QTextStream>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace meniscus {
namespace {

qsizetype editDistance(const QString& from, const QString& to)
{
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 1; j <= to.size(); ++j) {
            const qsizetype replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// A key typed without its prefix, such as "gravity", is near to "physics.gravity".
qsizetype distanceToKey(const QString& typed, const QString& key)
{
    return std::min(editDistance(typed, key), editDistance(typed.section('.', -1), key.section('.', -1)) + 2);
}

} // namespace

QString exactNumber(double number)
{
    const bool whole = std::abs(number) < 1e15 && number == std::round(number);
    return whole ? QString::number(qint64(number))
                 : QString::number(number, 'g', QLocale::FloatingPointShortest);
}

QString readableNumber(double number)
{
    if (!std::isfinite(number) || roundedToDigits(number, 10) == number)
        return exactNumber(number);
    for (const double parts : {std::round(1 / std::abs(number)), 3.0, 9.0})
        if (const double count = std::round(number * parts);
            parts > 1 && parts < 1e6 && std::abs(count) < 100 && count / parts == number)
            return exactNumber(count) + '/' + exactNumber(parts);
    return exactNumber(std::abs(number) >= 1e6 ? std::round(number) : roundedToDigits(number, 6));
}

QString roughNumber(double number)
{
    return exactNumber(roundedToDigits(number, 3));
}

std::optional<double> fractionIn(const QString& text)
{
    static const QRegularExpression fraction(R"(\A\s*([-+]?\d{1,15})/(0*[1-9]\d{0,14})\s*\z)");
    const QRegularExpressionMatch match = fraction.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    return match.captured(1).toDouble() / match.captured(2).toDouble();
}

QString groupedNumber(double count)
{
    return QLocale(QLocale::English).toString(count, 'f', 0);
}

QString dataSize(double bytes, int decimals)
{
    constexpr double kMostBytes = 9e18;
    return QLocale(QLocale::English)
        .formattedDataSize(qint64(std::min(bytes, kMostBytes)), decimals, QLocale::DataSizeSIFormat);
}

double roundedToDigits(double number, int digits)
{
    return QString::number(number, 'g', digits).toDouble();
}

QString textOf(const QByteArray& bytes)
{
    return QTextStream(bytes).readAll();
}

QByteArray asUtf8(const QByteArray& bytes)
{
    return QStringConverter::encodingForData(bytes) ? textOf(bytes).toUtf8() : bytes;
}

QString lineAt(std::string_view text, size_t offset)
{
    return "line " + QString::number(1 + std::ranges::count(text.substr(0, offset), '\n'));
}

bool isAmbiguousNumber(const QString& typed)
{
    static const QRegularExpression ambiguous(R"(\A\s*[-+]?[1-9]\d{0,2},\d{3}\s*\z)");
    return ambiguous.match(typed).hasMatch();
}

std::optional<double> typedNumber(const QString& typed)
{
    if (const auto fraction = fractionIn(typed))
        return fraction;
    bool isNumber = false;
    const double number = QString(typed).replace(',', '.').toDouble(&isNumber);
    return isNumber && std::isfinite(number) && !isAmbiguousNumber(typed) ? std::optional(number)
                                                                          : std::nullopt;
}

QString questionAbout(const QString& typed)
{
    return QString("does %1 mean %2 or %3? Type one of those.")
        .arg(typed.trimmed(), exactNumber(QString(typed).remove(',').toDouble()),
             exactNumber(QString(typed).replace(',', '.').toDouble()));
}

QString duration(double seconds)
{
    const qint64 whole = std::llround(seconds);
    if (whole < 60)
        return QString("%1 s").arg(whole);
    if (whole < 3600)
        return QString("%1 min %2 s").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
    return QString("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60, 2, 10, QChar('0'));
}

QString suggestion(const QString& unknown, const QStringList& known)
{
    if (known.isEmpty())
        return "There are none to choose from.";
    const QString typed = unknown.left(100).toLower();
    const auto distance = [&](const QString& key) { return distanceToKey(typed, key); };
    const QString nearest = *std::ranges::min_element(known, {}, distance);
    if (known.size() <= 8 && distance(nearest) > nearest.size() / 2)
        return "Use one of: " + known.join(", ") + '.';
    return "Did you mean \"" + nearest + "\"?";
}

QString hashText(quint64 hash)
{
    return QString("%1").arg(hash, 16, 16, QChar('0'));
}

} // namespace meniscus
