#include "ui/presets/preset_model.h"

#include "ui/presets/preset_library.h"
#include "ui/presets/thumbnails.h"

#include <QFileInfo>

namespace meniscus::ui {
namespace {

QStandardItem* itemFor(const PresetEntry& entry, const QString& heading)
{
    const QString description = entry.preset.type ? entry.preset.description : entry.error;
    const QString origin = entry.isBuiltIn ? "Built in" : "Yours";
    auto* item = new QStandardItem(entry.preset.name);
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    item->setAccessibleDescription(description);
    item->setToolTip(QString("<p><b>%1</b></p><p>%2</p><p>%3: <code>%4</code></p>")
                         .arg(entry.preset.name.toHtmlEscaped(), description.toHtmlEscaped(), origin,
                              entry.source.toHtmlEscaped()));
    item->setData(entry.source, PresetModel::SourceRole);
    item->setData(entry.isBuiltIn, PresetModel::BuiltInRole);
    item->setData(QStringList{entry.preset.name, description, heading, origin,
                              QFileInfo(entry.source).completeBaseName()}
                      .join(' '),
                  PresetModel::SearchRole);
    if (entry.preset.type)
        item->setData(thumbnailOf(entry.preset, entry.source), Qt::DecorationRole);
    return item;
}

} // namespace

void PresetModel::setEntries(const QList<PresetEntry>& entries, const SimulationTypes& types)
{
    removeRows(0, rowCount());
    const auto addGroup = [&](const SimulationType* type, const QString& title) {
        auto heading = std::make_unique<QStandardItem>(title);
        heading->setFlags(Qt::ItemIsEnabled);
        for (const PresetEntry& entry : entries)
            if (entry.preset.type == type)
                heading->appendRow(itemFor(entry, title));
        if (heading->hasChildren())
            appendRow(heading.release());
    };
    for (const SimulationType* type : types)
        addGroup(type, type->label);
    addGroup(nullptr, "Can't be read");
}

void PresetModel::markRunning(const QString& source)
{
    for (const QModelIndex& old : match(index(0, 0), RunningRole, true, -1, Qt::MatchRecursive))
        setData(old, false, RunningRole);
    if (const QModelIndex running = indexOf(source); running.isValid())
        setData(running, true, RunningRole);
}

QModelIndex PresetModel::indexOf(const QString& source) const
{
    return source.isEmpty() ? QModelIndex()
                            : match(index(0, 0), SourceRole, source, 1, Qt::MatchRecursive).value(0);
}

} // namespace meniscus::ui
