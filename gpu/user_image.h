// The user's own pictures, for tiles and backdrops.
#pragma once

#include <QImage>

namespace meniscus::gpu {

/// The image turned upright, as premultiplied RGBA8888 in sRGB, and scaled down if a side exceeds 4096
/// pixels. Throws if it is missing, unreadable or too large to decode. While the file is unchanged, calling
/// again is cheap and gives an image with the same cacheKey().
QImage loadUserImage(const QString& path);

} // namespace meniscus::gpu
