#include "core/preset/json_records.h"

#include "core/error.h"
#include "core/files.h"

namespace meniscus {

Json objectInFile(const QString& path, qint64 maxBytes)
{
    try {
        Json json = parseJson(readPlainFile(path, maxBytes));
        return json.is_object() ? json : Json::object();
    } catch (const Error&) {
        return Json::object();
    }
}

const Json& memberOf(const Json& object, const char* key)
{
    static const Json none;
    return object.contains(key) ? object.at(key) : none;
}

QString textIn(const Json& json)
{
    return json.is_string() ? QString::fromStdString(json.get<std::string>()) : QString();
}

QStringList textsIn(const Json& list)
{
    QStringList texts;
    for (const Json& each : list)
        if (each.is_string())
            texts.append(textIn(each));
    return texts;
}

double numberIn(const Json& json)
{
    constexpr double kLargest = 1e18; // so that it fits a count
    return json.is_number() ? std::clamp(json.get<double>(), -kLargest, kLargest) : 0;
}

Json listOfTexts(const QStringList& texts)
{
    Json list = Json::array();
    for (const QString& text : texts)
        list.push_back(toJson(text));
    return list;
}

} // namespace meniscus
