#include "core/sweep/sweep_plan.h"

#include "core/error.h"
#include "core/model/preset_keys.h"
#include "core/preset/named_files.h"
#include "core/text.h"

#include <cmath>

namespace meniscus {
namespace {

/// At commas outside brackets. A backslash before a comma keeps it.
QStringList splitValues(const QString& text)
{
    QStringList parts{QString()};
    int depth = 0;
    for (const QChar letter : text) {
        depth = std::max(0, depth + int(letter == '[') - int(letter == ']'));
        if (letter == ',' && parts.back().endsWith('\\'))
            parts.back().back() = letter;
        else if (letter == ',' && depth == 0)
            parts.append(QString());
        else
            parts.back().append(letter);
    }
    return parts;
}

QList<double> endOfRange(const Knob& knob, const QString& text)
{
    const Value value = knob.parse(text);
    if (knob.isLeftOut(value))
        throw badInput(knob.key + ": auto can't be an end of a range. Write a list, as in auto,1,2.");
    const auto* number = std::get_if<double>(&value);
    return number ? QList<double>{*number} : std::get<QList<double>>(value);
}

/// To twelve digits, so that 0.1:0.5:5 has 0.3 and not 0.30000000000000004.
double valueBetween(double from, double to, double share, bool logarithmic)
{
    if (logarithmic && from != to && from * to <= 0)
        throw badInput("a range with :log can't reach or cross 0. Move its ends, or leave out :log.");
    if (share == 0 || share == 1 || from == to)
        return share == 0 ? from : to;
    const double value = logarithmic ? from * std::pow(to / from, share) : std::lerp(from, to, share);
    if (!logarithmic && std::abs(value) < 1e-12 * std::abs(to - from))
        return 0;
    return roundedToDigits(value, 12);
}

void readRange(Variation& variation, const QStringList& parts)
{
    const Knob& knob = variation.knob;
    variation.logarithmic = parts.size() == 4 && parts[3].trimmed().toLower() == "log";
    if (parts.size() != 3 && !variation.logarithmic)
        throw badInput(QString("%1: \"%2\" is no range. Write FROM:TO:COUNT or FROM:TO:COUNT:log.")
                           .arg(knob.key, parts.join(':').left(100)));
    const QList<double> from = endOfRange(knob, parts[0]), to = endOfRange(knob, parts[1]);
    const int count = parts[2].toInt();
    if (count < (from == to ? 1 : 2) || count > kMaxSweepCases)
        throw badInput(QString("%1: \"%2\" is no count for a range with two ends. Use 2 to %3.")
                           .arg(knob.key, parts[2].left(100), groupedNumber(kMaxSweepCases)));

    for (int i = 0; i < count; ++i) {
        const double share = double(i) / std::max(count - 1, 1);
        QList<double> point;
        for (qsizetype axis = 0; axis < from.size(); ++axis)
            point.append(within(
                knob.key, [&] { return valueBetween(from[axis], to[axis], share, variation.logarithmic); }));
        Value value = knob.type == Knob::Type::Vector ? Value(point) : Value(point.front());
        if (knob.type == Knob::Type::Integer) {
            value = std::round(point.front());
            if (variation.values.contains(value))
                throw badInput(
                    QString("%1: takes whole numbers, and this range gives %2 twice. Lower its count.")
                        .arg(knob.key, toText(value)));
        }
        variation.values.append(knob.checked(value));
    }
}

} // namespace

std::vector<Knob> variableKeys(const Preset& preset)
{
    std::vector<Knob> keys = presetKeys(preset);
    std::erase_if(keys, [](const Knob& knob) {
        return knob.effect == Knob::Effect::Display || knob.effect == Knob::Effect::Camera;
    });
    return keys;
}

Variation parseVariation(const Preset& preset, const QString& text)
{
    if (!text.contains('='))
        throw badInput(QString("\"%1\" has no values. Write KEY=A,B,C or KEY=FROM:TO:COUNT.").arg(text));
    const auto [key, values] = splitAssignment(preset, text);
    Variation variation{.knob = findKey(preset, key), .values = {}};
    if (values.isEmpty())
        throw badInput(key + ": has no values. Write KEY=A,B,C or KEY=FROM:TO:COUNT.");
    if (variation.knob.isNumeric() && values.contains(':'))
        readRange(variation, values.split(':'));
    else
        for (const QString& part : splitValues(values))
            variation.values.append(
                parseTyped(variation.knob, variation.knob.type == Knob::Type::Text ? part : part.trimmed()));
    return variation;
}

qsizetype caseCount(const std::vector<Variation>& variations)
{
    double count = 1;
    QStringList keys;
    for (const Variation& variation : variations) {
        if (keys.contains(variation.knob.key))
            throw badInput(variation.knob.key + ": is varied twice. Give all of its values in one list.");
        for (const Variation& whole : variations)
            if (whole.knob.type == Knob::Type::Vector &&
                variation.knob.key.section('.', 0, -2) == whole.knob.key)
                throw badInput(QString("%1: is varied both as a whole and as %2. Vary one or the other.")
                                   .arg(whole.knob.key, variation.knob.key));
        keys.append(variation.knob.key);
        count *= double(variation.values.size());
    }
    if (count > kMaxSweepCases)
        throw badInput(
            QString("%1 cases are more than the limit of %2. Give fewer values, or split the sweep.")
                .arg(groupedNumber(count), groupedNumber(kMaxSweepCases)));
    return qsizetype(count);
}

std::vector<SweepCase> sweepCases(const Preset& base, const std::vector<Variation>& variations)
{
    const qsizetype count = caseCount(variations);
    std::vector<SweepCase> cases;
    for (qsizetype index = 0; index < count; ++index) {
        SweepCase next{caseFolder(index), {}, base};
        qsizetype stride = count;
        for (const Variation& variation : variations) {
            stride /= variation.values.size();
            next.values.append(variation.values[index / stride % variation.values.size()]);
            setValueAt(next.preset, variation.knob.key, next.values.back());
        }
        cases.push_back(std::move(next));
    }
    return cases;
}

QString caseFolder(qsizetype index)
{
    return QString("case-%1").arg(index, 3, 10, QChar('0'));
}

QString caseLabel(const SweepCase& sweepCase, const std::vector<Variation>& variations)
{
    QStringList settings;
    for (const Variation& variation : variations)
        settings.append(variation.knob.key + '=' + toText(sweepCase.values[settings.size()]));
    return sweepCase.folder + " (" + settings.join(", ").simplified() + ')';
}

void checkCases(const std::vector<SweepCase>& cases, const std::vector<Variation>& variations)
{
    for (const SweepCase& each : cases)
        within(caseLabel(each, variations), [&] {
            each.preset.type->check(each.preset);
            requireNamedFiles(each.preset);
        });
}

} // namespace meniscus
