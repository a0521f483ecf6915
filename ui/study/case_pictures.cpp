#include "ui/study/case_pictures.h"

#include "core/run/run_folder.h"

#include <QImageReader>

namespace meniscus::ui {

QPixmap CasePictures::of(const StudyCase& row)
{
    constexpr qsizetype kMostWanted = 100;
    if (row.folder.isEmpty() || !row.isFinished())
        return {};
    if (const QPixmap* known = m_pictures.object(row.folder))
        return *known;
    if (!m_wanted.contains(row.folder) && m_wanted.size() < kMostWanted) {
        m_wanted.prepend(row.folder);
        if (m_wanted.size() == 1)
            readNext();
    }
    return {};
}

void CasePictures::readNext()
{
    m_errand.run([this, folder = m_wanted.last()]() -> std::function<void()> {
        const QFileInfo file(QDir(folder).filePath(RunFolder::kFinalPicture));
        QImageReader reader(file.filePath(), "png");
        QImage image;
        if (file.isFile()) { // a pipe would never end
            reader.setScaledSize(reader.size().scaled(kSize, Qt::KeepAspectRatio));
            image = reader.read();
        }
        return [this, folder, image] {
            m_pictures.insert(folder, new QPixmap(QPixmap::fromImage(image)));
            m_wanted.removeLast();
            if (!m_wanted.isEmpty())
                readNext();
            emit arrived();
        };
    });
}

} // namespace meniscus::ui
