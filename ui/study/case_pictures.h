// The last pictures of a study's cases, read on another thread as they are asked for.
#pragma once

#include "core/study/study_table.h"
#include "ui/study/errand.h"

#include <QCache>
#include <QPixmap>

namespace meniscus::ui {

class CasePictures : public QObject
{
    Q_OBJECT

public:
    static constexpr QSize kSize{384, 216};

    /// Null until it has arrived(), and if the case has none.
    QPixmap of(const StudyCase& row);
    void clear() { m_pictures.clear(); }

signals:
    void arrived();

private:
    void readNext();

    QCache<QString, QPixmap> m_pictures{400}; ///< by folder
    QStringList m_wanted;                     ///< the last is being read
    Errand m_errand;
};

} // namespace meniscus::ui
