#include "core/model/knob.h"

#include "core/error.h"
#include "core/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <optional>

namespace meniscus {
namespace {

constexpr qsizetype kMaxTextLength = 4096;

/// In the order of the declaration, and each word once, so that equal sets compare equal.
std::optional<Value> normalSet(const Knob& knob, const Value& value)
{
    if (value == Value(QList<double>())) // an empty list doesn't say what it is a list of
        return QStringList();
    const auto* words = std::get_if<QStringList>(&value);
    const auto isAllowed = [&](const QString& word) { return knob.choices.contains(word.toLower()); };
    if (!words || !std::ranges::all_of(*words, isAllowed))
        return std::nullopt;
    QStringList set = knob.choices;
    set.removeIf([&](const QString& word) { return !words->contains(word, Qt::CaseInsensitive); });
    return set;
}

std::optional<Value> normalText(const Knob& knob, const QString& text)
{
    static const QRegularExpression color(QRegularExpression::anchoredPattern("#[0-9a-fA-F]{6}"));
    switch (knob.type) {
    case Knob::Type::Choice:
        return knob.choices.contains(text.toLower()) ? std::optional<Value>(text.toLower()) : std::nullopt;
    case Knob::Type::Color:
        return color.match(text).hasMatch() ? std::optional<Value>(text.toLower()) : std::nullopt;
    default:
        return text.size() <= kMaxTextLength ? std::optional<Value>(text) : std::nullopt;
    }
}

std::optional<Value> normalForm(const Knob& knob, const Value& value)
{
    if (knob.type == Knob::Type::Choices)
        return normalSet(knob, value);
    const auto* text = std::get_if<QString>(&value);
    if (text && knob.isLeftOut(text->toLower()))
        return leftOut();
    if (knob.type == Knob::Type::Points && value == Value(QList<double>()))
        return PointList();
    const Value given = knob.type == Knob::Type::Vector ? Value(QList<double>())
                        : knob.type == Knob::Type::Flag ? Value(false)
                                                        : Value(0.0);
    if (value.index() != (knob.optional ? given : knob.defaultValue).index())
        return std::nullopt;
    if (text)
        return normalText(knob, *text);

    const auto fits = [&](double number) {
        const bool whole = knob.type != Knob::Type::Integer || number == std::round(number);
        return whole && number >= knob.min && number <= knob.max;
    };
    if (const auto* number = std::get_if<double>(&value); number && !fits(*number))
        return std::nullopt;
    const auto allFit = [&](const QList<double>& vector) {
        return vector.size() == knob.components && std::ranges::all_of(vector, fits);
    };
    if (const auto* vector = std::get_if<QList<double>>(&value); vector && !allFit(*vector))
        return std::nullopt;
    if (const auto* points = std::get_if<PointList>(&value); points && !std::ranges::all_of(*points, allFit))
        return std::nullopt;
    return value;
}

std::optional<double> plainNumber(const QString& text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber ? number : fractionIn(text);
}

/// Whatever the text looks like: a flag, a number, a list of numbers, or else a word.
Value guessValue(const QString& text)
{
    if (text.toLower() == "true" || text.toLower() == "false")
        return text.toLower() == "true";
    if (const auto number = plainNumber(text))
        return *number;
    if (!text.startsWith('[') || !text.endsWith(']'))
        return text;
    QList<double> list;
    for (const QString& part : text.sliced(1).chopped(1).split(',')) {
        const auto number = plainNumber(part);
        if (!number)
            return text;
        list.append(*number);
    }
    return list;
}

/// The points of [[0,0],[1,2]], or else the text.
Value pointsIn(const QString& text)
{
    static const QRegularExpression whole(QRegularExpression::anchoredPattern(R"(\[\s*\[(.*)\]\s*\])"),
                                          QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression between(R"(\]\s*,\s*\[)");
    PointList points;
    for (const QString& part : whole.match(text).captured(1).split(between)) {
        const Value point = guessValue('[' + part + ']');
        if (!std::holds_alternative<QList<double>>(point))
            return text;
        points.append(std::get<QList<double>>(point));
    }
    return points;
}

/// The words of [y,rz], ["y", "rz"] or y,rz.
QStringList wordsIn(const QString& text)
{
    static const QRegularExpression punctuation(R"([\s,"'\[\]]+)");
    return text.split(punctuation, Qt::SkipEmptyParts);
}

QString valueText(const Value& value, QString (*numberText)(double))
{
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value))
        return numberText(*number);
    if (const auto* text = std::get_if<QString>(&value))
        return *text;
    if (const auto* words = std::get_if<QStringList>(&value))
        return '[' + words->join(',') + ']';
    QStringList parts;
    if (const auto* points = std::get_if<PointList>(&value))
        for (const QList<double>& point : *points)
            parts.append(valueText(point, numberText));
    else
        for (const double number : std::get<QList<double>>(value))
            parts.append(numberText(number));
    return '[' + parts.join(',') + ']';
}

} // namespace

Value leftOut()
{
    return QStringLiteral("auto");
}

QString toText(const Value& value)
{
    return valueText(value, exactNumber);
}

QString toReadableText(const Value& value)
{
    return valueText(value, readableNumber);
}

QString Knob::withUnit(const Value& value) const
{
    if (!zeroName.isEmpty() && value == Value(0.0))
        return zeroName;
    return toReadableText(value) + (unit.isEmpty() || isLeftOut(value) ? "" : ' ' + unit);
}

QString Knob::typeName() const
{
    static const QStringList names{"boolean", "integer", "number", "vector", "choice",
                                   "choices", "color",   "text",   "file",   "points"};
    return names[qsizetype(type)];
}

QString Knob::expectation() const
{
    const QString meaning = leftOutMeaning.isEmpty() ? QString() : " (" + leftOutMeaning + ')';
    const QString orAuto = optional ? ", or auto" + meaning : QString();
    const QString range =
        QString("from %1 to %2 %3").arg(readableNumber(min), readableNumber(max), unit).trimmed() + orAuto;
    switch (type) {
    case Type::Flag:
        return "true or false" + orAuto;
    case Type::Integer:
        return "a whole number " + range;
    case Type::Number:
        return "a number " + range;
    case Type::Vector:
        return QString("a list of %1 numbers in brackets, each %2").arg(components).arg(range);
    case Type::Choice:
        return "one of " + choices.join(", ");
    case Type::Choices:
        return "a list in brackets with any of " + choices.join(", ");
    case Type::Color:
        return "a colour such as #1a7f8e";
    case Type::Text:
        return QString("text of up to %1 characters").arg(kMaxTextLength);
    case Type::File:
        return "the path of a file";
    case Type::Points:
        return "a list of points such as [[0,0],[2,0],[2,0.1]], with each number " + range;
    }
    return {};
}

Value Knob::checked(const Value& value) const
{
    if (const auto normal = normalForm(*this, value))
        return *normal;
    const QString shown = toText(value).left(60);
    if (isNumeric() && isAmbiguousNumber(shown))
        throw badInput(key + ": " + questionAbout(shown));
    const QString quoted = std::holds_alternative<QString>(value) ? '"' + shown + '"' : shown;
    throw badInput(QString("%1: %2 is not allowed. Use %3.").arg(key, quoted, expectation()));
}

Value Knob::parse(const QString& text) const
{
    if (!zeroName.isEmpty() && text.trimmed().toLower() == zeroName)
        return 0.0;
    if (type == Type::Choices)
        return checked(wordsIn(text));
    if (type == Type::Points)
        return checked(pointsIn(text.trimmed()));
    return checked(isTextual() ? Value(text) : guessValue(text.trimmed()));
}

const Knob& findKnob(const std::vector<Knob>& knobs, const QString& key)
{
    const auto found = std::ranges::find(knobs, key, &Knob::key);
    if (found != knobs.end())
        return *found;
    QStringList keys;
    for (const Knob& knob : knobs)
        keys.append(knob.key);
    throw badInput(QString("unknown key \"%1\". %2").arg(key.left(100), suggestion(key, keys)));
}

Values defaultValues(const std::vector<Knob>& knobs)
{
    Values values;
    for (const Knob& knob : knobs)
        values.insert(knob.key, knob.defaultValue);
    return values;
}

} // namespace meniscus
