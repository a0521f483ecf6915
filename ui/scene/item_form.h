// The fields of the selected scene item.
#pragma once

#include "core/model/scene_editor.h"

#include <QScrollArea>
#include <QSet>

namespace meniscus::ui {

class GroupHeading;
class KnobRow;
class SceneSelection;

class ItemForm : public QScrollArea
{
public:
    /// The selection must outlive the form.
    explicit ItemForm(SceneSelection& selection);
    ~ItemForm() override;

private:
    void showItem();
    void foldGroups();
    void releaseRows();
    void build(std::vector<Knob> fields);
    GroupHeading* makeHeading(const QString& group);
    KnobRow* makeRow(const Knob& field);
    void edit(const Knob& field, const Value& value);

    SceneSelection& m_selection;
    ItemRef m_shown;
    QList<KnobRow*> m_rows;
    QList<GroupHeading*> m_headings;
    QSet<QString> m_opened; ///< the groups that are in use, or that a click has opened
};

} // namespace meniscus::ui
