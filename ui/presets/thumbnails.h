// Small pictures of presets: shipped for the built-in ones, and cached for the user's.
#pragma once

#include "core/model/preset.h"

#include <QImage>

namespace meniscus::ui {

/// As scripts/update-thumbnails makes them.
constexpr QSize kThumbnailSize(192, 128);

/// Null if there is none. `source` is the preset's built-in name or its file.
QImage thumbnailOf(const Preset& preset, const QString& source);

/// Keeps it for every preset with these settings, whatever its name or file. A failure costs only the
/// picture.
void cacheThumbnail(const Preset& preset, const QImage& picture);

} // namespace meniscus::ui
