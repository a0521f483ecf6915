#include "core/encoding.h"

#include <QString>
#include <QStringDecoder>

namespace meniscus {

std::optional<QByteArray> asUtf8(QByteArray bytes, char16_t firstLetter)
{
    const auto encoding =
        QStringConverter::encodingForData(bytes, firstLetter).value_or(QStringConverter::Utf8);
    if (encoding != QStringConverter::Utf8) {
        QStringDecoder decode(encoding);
        const QString text = decode(bytes);
        return decode.hasError() ? std::nullopt : std::optional(text.toUtf8());
    }
    if (const QByteArrayView mark = "\xEF\xBB\xBF"; bytes.startsWith(mark))
        bytes.remove(0, mark.size());
    return bytes.isValidUtf8() ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace meniscus
