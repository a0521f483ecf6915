// The library's presets as a tree: a heading for each simulation, and its presets under it.
#pragma once

#include "core/model/simulation_type.h"

#include <QStandardItemModel>

namespace meniscus::ui {

struct PresetEntry;

class PresetModel : public QStandardItemModel
{
public:
    /// Besides these, the decoration is the thumbnail, and the accessible description is the description.
    enum Role { SourceRole = Qt::UserRole, BuiltInRole, RunningRole, SearchRole };

    using QStandardItemModel::QStandardItemModel;

    void setEntries(const QList<PresetEntry>& entries, const SimulationTypes& types);
    void markRunning(const QString& source);
    /// Invalid if it is not listed.
    QModelIndex indexOf(const QString& source) const;
};

} // namespace meniscus::ui
