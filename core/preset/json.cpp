#include "core/preset/json.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace meniscus {
namespace {

constexpr size_t kMaxDepth = 32;
/// The library keeps keys in their order, and so searches them all for each new one.
constexpr size_t kMaxKeys = 1000;
/// Bounds the memory of a document. The longest pointer path has 700,000.
constexpr qint64 kMaxValues = 2'000'000;

/// Blanks trailing commas, and lowers the case of True and FALSE, as the library takes neither. Nothing
/// moves, so lines and columns hold. It throws for what the library would accept in silence: a repeated key,
/// or a document past the limits.
class Screening
{
public:
    explicit Screening(std::string& text) : m_text(text)
    {
        for (; m_at < text.size(); ++m_at) {
            const std::string_view rest = std::string_view(text).substr(m_at);
            if (rest.starts_with("//"))
                m_at = std::min(text.find_first_of("\r\n", m_at), text.size());
            else if (rest.starts_with("/*"))
                m_at = std::min(text.find("*/", m_at + 2), text.size()) + 1;
            else if (quint8(rest.front()) > ' ')
                takeToken();
        }
    }

private:
    void takeToken()
    {
        const size_t start = m_at;
        char& letter = m_text[start];
        if (letter == '"') {
            for (++m_at; m_at < m_text.size() && m_text[m_at] != '"';)
                m_at += m_text[m_at] == '\\' ? 2 : 1;
        } else if (letter == ':' && m_text[m_last] == '"' && !m_keys.empty()) {
            takeKey(Json::parse(m_text.substr(m_last, start - m_last), nullptr, false, true));
        } else if (letter == '[' || letter == '{') {
            m_keys.emplace_back();
            require(m_keys.size() <= kMaxDepth,
                    "is nested more than %1 deep. Check that it is the right file.", kMaxDepth);
        } else if ((letter == ']' || letter == '}') && !m_keys.empty()) {
            m_keys.pop_back();
            if (m_text[m_last] == ',' && !QByteArrayView("[{,:").contains(m_beforeLast))
                m_text[m_last] = ' ';
        } else if (letter == ',') {
            require(++m_commas < kMaxValues, "has more than the limit of %1 values. Shorten its lists.",
                    kMaxValues);
        } else if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
        m_beforeLast = m_text[std::exchange(m_last, start)];
    }

    void takeKey(const Json& key)
    {
        if (key.is_string() && !m_keys.back().insert(key.get<std::string>()).second)
            refuse(QString("the key \"%1\" is given twice. Keep one.").arg(toText(toValue(key)).left(100)));
        require(m_keys.back().size() <= kMaxKeys,
                "an object has more than the limit of %1 keys. Check that it is the right file.", kMaxKeys);
    }

    void require(bool isWithin, const char* message, double limit) const
    {
        if (!isWithin)
            refuse(QString(message).arg(groupedNumber(limit)));
    }

    [[noreturn]] void refuse(const QString& message) const
    {
        throw badInput(message).within(lineAt(m_text, m_at));
    }

    std::string& m_text;
    size_t m_at = 0;
    size_t m_last = 0; ///< where the token before this one starts
    char m_beforeLast = 0;
    qint64 m_commas = 0;
    std::vector<std::set<std::string>> m_keys; ///< of each object or list that is open
};

bool isVector(const Json& json)
{
    return json.is_array() && std::ranges::all_of(json, &Json::is_number);
}

QList<double> vectorIn(const Json& json)
{
    QList<double> vector;
    for (const Json& number : json)
        vector.append(number.get<double>());
    return vector;
}

bool isFlat(const Json& json)
{
    return json.is_primitive() || (json.is_array() && std::ranges::all_of(json, &Json::is_primitive));
}

std::string indented(const Json& json, const std::string& indent, bool inList)
{
    if (json.is_primitive() || json.empty())
        return json.dump(-1, ' ', false, Json::error_handler_t::replace);

    const bool oneLine = isFlat(json) || (inList && std::ranges::all_of(json, isFlat));
    const std::string inner = indent + "  ";
    const std::string gap = oneLine ? " " : "\n" + inner;
    std::string text;
    for (const auto& [key, item] : json.items()) {
        if (!text.empty())
            text += "," + gap;
        if (json.is_object())
            text += Json(key).dump() + ": ";
        text += indented(item, inner, json.is_array());
    }
    if (!oneLine)
        text = gap + text + "\n" + indent;
    return json.is_object() ? "{" + text + "}" : "[" + text + "]";
}

Json numberToJson(double number)
{
    const bool whole = std::abs(number) < 1e15 && number == std::round(number);
    return whole ? Json(qint64(number)) : Json(number);
}

} // namespace

Json parseJson(const QByteArray& bytes)
{
    const QString decoded = textOf(bytes);
    // The library would take a zero for the end.
    if (decoded.contains(QChar::Null) ||
        (decoded.contains(QChar::ReplacementCharacter) && !bytes.isValidUtf8()))
        throw badInput("is not Unicode text. Save it as UTF-8.");
    std::string text = decoded.toStdString();
    const Screening screening(text);
    try {
        constexpr bool kThrow = true, kIgnoreComments = true;
        return Json::parse(text, nullptr, kThrow, kIgnoreComments);
    } catch (const Json::exception& error) {
        // The library writes "[its own code] parse error at line 3, column 7: the cause".
        const QString cause = QString::fromUtf8(std::string_view(error.what()).substr(0, 300))
                                  .section("] ", 1)
                                  .remove("parse error at ");
        const bool isEscape = cause.contains("after backslash") || cause.contains("hex digits");
        throw badInput(cause + (isEscape ? R"(. In a path, write / or \\ for each backslash.)"
                                         : ". Correct the JSON there."));
    }
}

QByteArray formatJson(const Json& json)
{
    return QByteArray::fromStdString(indented(json, "", false)) + '\n';
}

Json toJson(const Value& value)
{
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag;
    if (const auto* number = std::get_if<double>(&value))
        return numberToJson(*number);
    if (const auto* text = std::get_if<QString>(&value))
        return text->toStdString();
    Json list = Json::array();
    if (const auto* words = std::get_if<QStringList>(&value))
        for (const QString& word : *words)
            list.push_back(word.toStdString());
    else if (const auto* points = std::get_if<PointList>(&value))
        for (const QList<double>& point : *points)
            list.push_back(toJson(point));
    else
        for (const double number : std::get<QList<double>>(value))
            list.push_back(numberToJson(number));
    return list;
}

Value toValue(const Json& json)
{
    if (json.is_boolean())
        return json.get<bool>();
    if (json.is_number())
        return json.get<double>();
    if (isVector(json))
        return vectorIn(json);
    if (json.is_array() && std::ranges::all_of(json, isVector)) {
        PointList points;
        for (const Json& point : json)
            points.emplaceBack(vectorIn(point));
        return points;
    }
    if (json.is_array() && std::ranges::all_of(json, &Json::is_string)) {
        QStringList words;
        for (const Json& word : json)
            words.append(QString::fromStdString(word.get<std::string>()));
        return words;
    }
    return QString::fromStdString(json.is_string() ? json.get<std::string>() : json.dump());
}

} // namespace meniscus
