// Paints what lies under the glass.
#pragma once

#include "core/glass/glass_settings.h"

#include <QImage>

namespace meniscus::glass {

/// At full strength the glows would take the contrast from dark text on a pale ground.
double glowShareOn(Rgb ground);

/// An opaque RGBA8888 image. `photo` is the artwork's image at this size, or null.
QImage paintBackdrop(const Artwork& artwork, const QImage& photo, QSize size, bool dark);

} // namespace meniscus::glass
