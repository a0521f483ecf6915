#include "gpu/cover_image.h"

#include "gpu/user_image.h"

namespace meniscus::gpu {

QImage CoverImage::covering(QSize size, const QString& path)
{
    if (path != m_path) {
        m_image = loadUserImage(path);
        m_path = path;
    }
    // Cropped first, as a long thin image would be enormous when scaled.
    QRect crop(QPoint(), size.scaled(m_image.size(), Qt::KeepAspectRatio).expandedTo({1, 1}));
    crop.moveTo((m_image.width() - crop.width()) / 2, (m_image.height() - crop.height()) / 2);
    return m_image.copy(crop)
        .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_RGBA8888_Premultiplied);
}

} // namespace meniscus::gpu
