// The short questions that saving, renaming and exporting ask.
#pragma once

#include <QSize>
#include <QString>

#include <optional>

class QWidget;

namespace meniscus {
struct Document;
}

namespace meniscus::ui {

/// Empty if the user cancels. A name without a suffix gets `suffix`.
QString askForSavePath(QWidget& parent, const QString& title, const QString& proposal, const QString& suffix);

struct SaveChoice
{
    QString path; ///< empty if the user cancels
    QString description;
};

/// The old description was true of the old settings, so another file gets it only if the user picks it.
SaveChoice askWhereToSave(QWidget& parent, const QString& proposal, const Document& document);

/// Changes both, unless the user cancels.
bool askForName(QWidget& parent, QString& name, QString& description);

struct PictureChoice
{
    QSize size;
    bool withLegend = true;
};

std::optional<PictureChoice> askForPicture(QWidget& parent, QSize shown);

} // namespace meniscus::ui
