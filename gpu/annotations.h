// What is written over a picture, alike in the window and in files: legends, the time, a scale bar and the
// ruler.
#pragma once

#include "gpu/renderer.h"

#include <QLineF>

class QPainter;

namespace meniscus::gpu {

/// The largest of 1, 2 and 5 times a power of ten that is no more than this.
double roundLengthWithin(double most);

/// Places and lengths are shares of the picture's sides.
struct Annotations
{
    Annotations() = default;
    /// For the picture that the renderer has drawn last.
    Annotations(const Renderer& renderer, const Preset& preset, QSize size, const View& view);

    /// Over an area of this size, from the painter's origin. Returns how far up from its bottom the legends
    /// reach.
    double paint(QPainter& painter, QSizeF area) const;
    bool isEmpty() const
    {
        return legends.isEmpty() && time.isEmpty() && barText.isEmpty() && rulerText.isEmpty();
    }
    bool operator==(const Annotations&) const = default;

    bool dark = true;
    double textSize = 1;
    QList<Legend> legends;
    QString time;
    double barLength = 0;
    QString barText;
    QLineF ruler;
    QString rulerText;
};

} // namespace meniscus::gpu
