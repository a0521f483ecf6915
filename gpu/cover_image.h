// The user's picture as a renderer lays it over an area.
#pragma once

#include <QImage>

namespace meniscus::gpu {

/// It keeps the picture that it read last, so that drawing and resizing go on after the file has gone.
class CoverImage
{
public:
    /// The middle of the picture at `path`, scaled to cover `size`. Throws as loadUserImage() does.
    QImage covering(QSize size, const QString& path);

private:
    QString m_path;
    QImage m_image;
};

} // namespace meniscus::gpu
