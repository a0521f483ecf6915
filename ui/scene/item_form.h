// The fields of the selected scene item.
#pragma once

#include "core/model/scene_editor.h"

#include <QScrollArea>
#include <QSet>

namespace meniscus::ui {

class GroupHeading;
class KnobRow;
class SceneSelection;
class SummaryLabel;

class ItemForm : public QScrollArea
{
public:
    /// The selection must outlive the form. `conversion` gets a button, under the items that it applies to.
    ItemForm(SceneSelection& selection, QAction* conversion);
    ~ItemForm() override;

private:
    void showItem();
    void foldGroups();
    void releaseRows();
    void build(std::vector<Knob> fields);
    GroupHeading* makeHeading(const QString& group);
    KnobRow* makeRow(const Knob& field);
    void edit(const Knob& field, const Value& value);
    void giveValue(const Knob& field);

    SceneSelection& m_selection;
    QAction* m_conversion;
    ItemRef m_shown;
    SummaryLabel* m_summary = nullptr;
    QList<KnobRow*> m_rows;
    QList<GroupHeading*> m_headings;
    QSet<QString> m_opened; ///< the groups that are in use, or that a click has opened
};

} // namespace meniscus::ui
