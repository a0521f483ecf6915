// A preset's JSON inside a PNG file, as a text that picture viewers pass over.
#pragma once

#include <QString>

namespace meniscus {

/// The key of QImage::text().
inline constexpr auto kPresetInPicture = "Meniscus preset";

/// Goes by the file's content, not its name.
bool isPngFile(const QString& path);

/// Throws if the picture carries no preset, or is damaged.
QByteArray presetInPng(const QString& path);

} // namespace meniscus
