#include "core/preset/json.h"

#include "core/encoding.h"
#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace meniscus {
namespace {

constexpr size_t kMaxDepth = 32;
/// The library keeps keys in their order, and so searches them all for each new one.
constexpr size_t kMaxKeys = 1000;
/// Bounds the memory of a document. The longest pointer path has 700,000.
constexpr qint64 kMaxValues = 2'000'000;

/// Blanks trailing commas, and lowers the case of True and FALSE. Nothing moves, so lines and columns hold.
void makeStrict(std::string& text)
{
    constexpr size_t kNone = std::string::npos;
    size_t comma = kNone; // if it follows a value, and nothing has followed it
    bool followsValue = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const std::string_view rest = std::string_view(text).substr(i);
        const char letter = text[i];
        if (rest.starts_with("//")) {
            i = std::min(text.find_first_of("\r\n", i), text.size());
        } else if (rest.starts_with("/*")) {
            i = std::min(text.find("*/", i + 2), text.size()) + 1;
        } else if (quint8(letter) > ' ') {
            if (letter == '"')
                for (++i; i < text.size() && text[i] != '"';)
                    i += text[i] == '\\' ? 2 : 1;
            else if (letter >= 'A' && letter <= 'Z')
                text[i] += 'a' - 'A';
            else if ((letter == ']' || letter == '}') && comma != kNone)
                text[comma] = ' ';
            comma = letter == ',' && followsValue ? i : kNone;
            followsValue = letter != '[' && letter != '{' && letter != ',' && letter != ':';
        }
    }
}

/// Reads a document without building it, to refuse what the library would accept in silence.
class Inspector : public nlohmann::json_sax<Json>
{
public:
    explicit Inspector(std::istringstream& text) : m_text(text) {}

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool start_array(size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        if (!m_keys.back().insert(name).second)
            refuse(QString("the key \"%1\" is given twice. Keep one.")
                       .arg(QString::fromStdString(name).left(100)));
        if (m_keys.back().size() > kMaxKeys)
            refuse(QString("an object has more than the limit of %1 keys. Check that it is the right file.")
                       .arg(groupedNumber(kMaxKeys)));
        return true;
    }

    bool parse_error(size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override
    {
        // The library writes "[its own code] parse error at line 3, column 7: the cause".
        const QString cause = QString::fromUtf8(std::string_view(error.what()).substr(0, 300))
                                  .section("] ", 1)
                                  .remove("parse error at ");
        const bool isEscape = cause.contains("after backslash") || cause.contains("hex digits");
        throw badInput(cause + (isEscape ? R"(. In a path, write / or \\ for each backslash.)"
                                         : ". Correct the JSON there."));
    }

private:
    [[noreturn]] void refuse(const QString& message) const
    {
        const std::string_view read = m_text.view().substr(0, m_text.tellg());
        throw badInput(message).within(QString("line %1").arg(1 + std::ranges::count(read, '\n')));
    }

    bool count()
    {
        if (++m_values > kMaxValues)
            refuse(QString("has more than the limit of %1 values. Shorten its lists.")
                       .arg(groupedNumber(kMaxValues)));
        return true;
    }

    bool open()
    {
        if (m_keys.size() >= kMaxDepth)
            refuse(QString("is nested more than %1 deep. Check that it is the right file.").arg(kMaxDepth));
        m_keys.emplace_back();
        return count();
    }

    bool close()
    {
        m_keys.pop_back();
        return true;
    }

    std::istringstream& m_text;
    std::vector<std::set<std::string>> m_keys;
    qint64 m_values = 0;
};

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
    const std::optional<QByteArray> utf8 = asUtf8(bytes, u'{');
    // The library would take a zero byte for the end.
    if (!utf8 || utf8->contains('\0'))
        throw badInput("is not Unicode text. Save it as UTF-8.");
    std::string strict = utf8->toStdString();
    makeStrict(strict);

    constexpr bool kIgnoreComments = true;
    std::istringstream text(std::move(strict));
    Inspector inspector(text);
    Json::sax_parse(text, &inspector, Json::input_format_t::json, true, kIgnoreComments);
    return Json::parse(text.view(), nullptr, true, kIgnoreComments);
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
    if (json.is_array() && std::ranges::all_of(json, &Json::is_number)) {
        QList<double> list;
        for (const Json& number : json)
            list.append(number.get<double>());
        return list;
    }
    return QString::fromStdString(json.is_string() ? json.get<std::string>() : json.dump());
}

} // namespace meniscus
