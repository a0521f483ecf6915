// Takes pictures of the current simulation, for export and for thumbnails.
#pragma once

#include <QImage>

namespace meniscus::ui {

class PictureSource
{
public:
    virtual ~PictureSource() = default;

    /// In the screen's pixels.
    virtual QSize shownSize() const = 0;
    /// Draws afresh at this size, with lines and text scaled to match. Throws if the device can't.
    virtual QImage picture(QSize pixels, bool withLegend) = 0;
};

} // namespace meniscus::ui
