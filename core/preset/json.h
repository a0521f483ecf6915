// JSON for the files and reports that Meniscus reads and writes. Include it in source files only: it is slow
// to compile.
#pragma once

#include "core/model/knob.h"

#include <nlohmann/json.hpp>

namespace meniscus {

using Json = nlohmann::ordered_json;

/// Takes comments and trailing commas. An error names the line, and a repeated key is one.
Json parseJson(const QByteArray& bytes);

/// Indented, with lists of numbers and flat objects within lists each on one line.
QByteArray formatJson(const Json& json);

Json toJson(const Value& value);

/// What is no value of any knob comes back as its JSON text, so that an error can show it.
Value toValue(const Json& json);

} // namespace meniscus
