// The README and the pages of docs/, which are built into the program.
#pragma once

#include <QList>
#include <QUrl>

namespace meniscus::ui {

struct ManualPage
{
    QUrl url;
    QString title;
    QString markdown;
};

/// `path` starts from the top of the source, as "docs/tour.md" does.
QUrl manualUrl(const QString& path);

/// The README, then the pages in the order of its table of them, then any others.
QList<ManualPage> manualPages();

/// As GitHub makes it.
QString anchorOfHeading(const QString& heading);

} // namespace meniscus::ui
