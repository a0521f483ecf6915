#include "core/preset/json.h"

#include "core/error.h"

#include <QStringDecoder>

#include <algorithm>
#include <cmath>
#include <set>

namespace meniscus {
namespace {

constexpr int kMaxDepth = 32;

/// Reads a document without building it, to refuse what the library would accept in silence.
class Inspector : public nlohmann::json_sax<Json>
{
public:
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool start_array(size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        if (!m_keys.back().insert(name).second)
            throw badInput(
                QString("the key \"%1\" is given twice. Keep one.").arg(QString::fromStdString(name)));
        return true;
    }

    bool parse_error(size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override
    {
        // The library writes "[its own code] parse error at line 3, column 7: the cause".
        const QString cause = QString::fromUtf8(error.what()).section("] ", 1).remove("parse error at ");
        throw badInput(cause.left(300) + ". Correct the JSON there.");
    }

private:
    bool open()
    {
        if (m_keys.size() >= kMaxDepth)
            throw badInput(
                QString("is nested more than %1 deep. Check that it is the right file.").arg(kMaxDepth));
        m_keys.emplace_back();
        return true;
    }

    bool close()
    {
        m_keys.pop_back();
        return true;
    }

    std::vector<std::set<std::string>> m_keys;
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
    QStringDecoder decode(QStringConverter::encodingForData(bytes, u'{').value_or(QStringConverter::Utf8));
    const std::string text = QString(decode(bytes)).toStdString();
    if (decode.hasError())
        throw badInput("is not Unicode text. Save it as UTF-8.");

    constexpr bool kIgnoreComments = true;
    Inspector inspector;
    Json::sax_parse(text, &inspector, Json::input_format_t::json, true, kIgnoreComments);
    return Json::parse(text, nullptr, true, kIgnoreComments);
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
