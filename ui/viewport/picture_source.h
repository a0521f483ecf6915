// Takes pictures of the current simulation, for export, for recordings and for thumbnails.
#pragma once

#include <QImage>

#include <functional>

namespace meniscus {
class Runner;
}

namespace meniscus::ui {

class PictureSource
{
public:
    /// Draws the Runner's simulation, and throws if it can't. A copy that has drawn holds resources of the
    /// device, so it must end on that thread, and before the simulation.
    using Camera = std::function<QImage(const Runner&)>;

    virtual ~PictureSource() = default;

    /// In the screen's pixels.
    virtual QSize shownSize() const = 0;
    /// One with the present look and point of view, and with lines and text scaled to this size.
    virtual Camera camera(QSize pixels, bool withLegend) const = 0;
};

} // namespace meniscus::ui
