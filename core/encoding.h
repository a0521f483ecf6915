// Text files in the encodings that editors save.
#pragma once

#include <QByteArray>

#include <optional>

namespace meniscus {

/// UTF-8 without a byte-order mark, from UTF-8, UTF-16 or UTF-32. Nothing if the bytes are none of them.
/// The last two are known by their mark, or by starting with `firstLetter`.
std::optional<QByteArray> asUtf8(QByteArray bytes, char16_t firstLetter = 0);

} // namespace meniscus
