#include "core/table/column_meaning.h"

#include "core/text.h"

#include <QRegularExpression>

#include <cmath>

namespace meniscus {
namespace {

using Column = MeasuredTable::Column;

struct Unit
{
    const char* names; ///< in lower case, as plainUnit() gives them
    const char* base;
    double factor;
};

constexpr auto kUnits =
    std::to_array<Unit>({{"s sec secs second seconds", "s", 1},
                         {"ms msec milliseconds", "s", 1e-3},
                         {"us", "s", 1e-6},
                         {"min minutes", "s", 60},
                         {"h hr hours", "s", 3600},
                         {"m metres meters", "m", 1},
                         {"dm", "m", 0.1},
                         {"cm", "m", 0.01},
                         {"mm", "m", 1e-3},
                         {"um", "m", 1e-6},
                         {"in inch inches", "m", 0.0254},
                         {"ft feet", "m", 0.3048},
                         {"m/s", "m/s", 1},
                         {"cm/s", "m/s", 0.01},
                         {"mm/s", "m/s", 1e-3},
                         {"km/h", "m/s", 1 / 3.6},
                         {"ft/s", "m/s", 0.3048},
                         {"pa n/m2", "Pa", 1},
                         {"hpa mbar", "Pa", 100},
                         {"kpa", "Pa", 1e3},
                         {"bar", "Pa", 1e5},
                         {"psi", "Pa", 6894.757293168},
                         {"mmh2o", "Pa", 9.80665},
                         {"cmh2o", "Pa", 98.0665},
                         {"n", "N", 1},
                         {"kn", "N", 1e3},
                         {"kgf", "N", 9.80665},
                         {"lbf", "N", 4.4482216152605},
                         {"n/m nm", "N·m", 1},
                         {"kn/m knm", "N·m", 1e3},
                         {"n/mm nmm", "N·m", 1e-3},
                         {"m3", "m³", 1},
                         {"l litres liters dm3", "m³", 1e-3},
                         {"ml cm3", "m³", 1e-6},
                         {"m3/s cumecs", "m³/s", 1},
                         {"m3/h", "m³/s", 1 / 3600.0},
                         {"l/s", "m³/s", 1e-3},
                         {"l/min", "m³/s", 1e-3 / 60},
                         {"deg degree degrees °", "°", 1},
                         {"rad radians", "°", 57.29577951308232},
                         {"j", "J", 1},
                         {"kj", "J", 1e3},
                         // These keep their letter case, which alone tells milli from mega.
                         {"MPa", "Pa", 1e6},
                         {"mN", "N", 1e-3},
                         {"MN", "N", 1e6},
                         {"mJ", "J", 1e-3},
                         {"MJ", "J", 1e6}});

/// U+FFFD is what becomes of Latin-1's µ, ³ and °.
QString plainUnit(QString unit)
{
    static const QRegularExpression micro("^[µμ\\x{fffd}]"), cube("[³\\x{fffd}]$"), join("[_·*. ]");
    if (unit == QChar(QChar::ReplacementCharacter))
        return "°";
    return unit.replace(micro, "u").replace(cube, "3").replace(u'²', '2').remove('^').replace(join, "/");
}

const Unit* findUnit(const QString& name)
{
    // A force for each length would pass for a moment, once a product is written with a slash too.
    static const QRegularExpression perLength("n/m+$", QRegularExpression::CaseInsensitiveOption);
    if (name.contains(perLength))
        return nullptr;
    const auto* found = std::ranges::find_if(kUnits, [plain = plainUnit(name)](const Unit& unit) {
        const QStringList names = QString(unit.names).split(' ');
        return names.contains(plain) || names.contains(plain.toLower());
    });
    return found == kUnits.end() ? nullptr : found;
}

bool hasTimesName(const Column& column)
{
    static const QRegularExpression name(R"(^(t|time|timestamp|seconds?|secs?|zeit|temps|tiempo|tempo)$|)"
                                         R"(^(t|zeit|temps)[\W_]|(^|[\W_])(time|elapsed)($|[\W_]))",
                                         QRegularExpression::CaseInsensitiveOption);
    return name.match(column.name).hasMatch();
}

bool rises(const Column& column)
{
    std::vector<double> values = column.values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return std::ranges::is_sorted(values) && values.front() < values.back();
}

/// As pandas and R write it, and a run's step.
bool isRowNumber(const MeasuredTable& table, size_t index)
{
    static const QRegularExpression name(R"(^(index|idx|unnamed: 0|step|row|sample|frame|no\.?|nr\.?)$)",
                                         QRegularExpression::CaseInsensitiveOption);
    const Column& column = table.columns[index];
    return column.isNamed ? name.match(column.name).hasMatch() : index == 0 && table.columns[1].isNamed;
}

/// The column that is left when each test in turn has narrowed the choice, if any passes it.
std::optional<size_t> narrowed(std::vector<size_t> choice,
                               const std::vector<std::function<bool(size_t)>>& tests)
{
    for (const auto& test : tests)
        if (std::ranges::any_of(choice, test))
            std::erase_if(choice, std::not_fn(test));
    return choice.size() == 1 ? std::optional(choice.front()) : std::nullopt;
}

std::vector<size_t> allColumnsOf(const MeasuredTable& table)
{
    std::vector<size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

} // namespace

bool namesTime(const Column& column)
{
    return hasTimesName(column) || unitFactor(unitOf(column), "s");
}

std::optional<size_t> timeColumnOf(const MeasuredTable& table)
{
    const std::vector<Column>& all = table.columns;
    const auto mayBeTime = [&](size_t i) {
        return !findUnit(unitOf(all[i])) || unitFactor(unitOf(all[i]), "s");
    };
    return narrowed(allColumnsOf(table),
                    {mayBeTime, [&](size_t i) { return hasTimesName(all[i]); },
                     [&](size_t i) { return unitFactor(unitOf(all[i]), "s").has_value(); },
                     [&](size_t i) { return !isRowNumber(table, i); },
                     [&](size_t i) { return rises(all[i]); }});
}

std::optional<size_t> valueColumnOf(const MeasuredTable& table, const QString& metricKey)
{
    const std::optional<size_t> time = timeColumnOf(table);
    const auto isNamedInPart = [&](size_t i) {
        QString name = table.columns[i].name;
        if (const QString unit = unitOf(table.columns[i]); table.columns[i].unit.isEmpty() && !unit.isEmpty())
            name.chop(unit.size() + 1);
        return (metricKey + '_').startsWith(name.trimmed() + '_', Qt::CaseInsensitive);
    };
    return narrowed(
        allColumnsOf(table),
        {[&](size_t i) { return i != time; },
         [&](size_t i) { return table.columns[i].name.compare(metricKey, Qt::CaseInsensitive) == 0; },
         isNamedInPart, [&](size_t i) { return !isRowNumber(table, i); }});
}

QString unitOf(const Column& column)
{
    if (!column.unit.isEmpty())
        return column.unit;
    // The longest ending wins: u_m_s is a speed. In h_min and flow_in, the ending is most likely a word.
    for (qsizetype at = 1; at < column.name.size(); ++at) {
        const QString ending = column.name.sliced(at + 1).trimmed();
        const QChar mark = column.name[at];
        const bool isWord = mark == u'_' && (ending == "in" || ending == "h" || ending == "l" ||
                                             ending == "bar" || (ending == "min" && !hasTimesName(column)));
        if (QStringView(u"_/ ,").contains(mark) && !isWord && findUnit(ending))
            return ending;
    }
    return {};
}

std::optional<double> unitFactor(const QString& from, const QString& to)
{
    const Unit *first = findUnit(from), *second = findUnit(to);
    if (!first || !second || QLatin1StringView(first->base) != QLatin1StringView(second->base))
        return {};
    return roundedToDigits(first->factor / second->factor, 15);
}

} // namespace meniscus
