// The fields of the selected scene item.
#pragma once

#include "core/model/scene_editor.h"

#include <QScrollArea>

namespace meniscus::ui {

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
    void releaseRows();
    void build(std::vector<Knob> fields);
    KnobRow* makeRow(const Knob& field);
    void edit(const Knob& field, const Value& value);

    SceneSelection& m_selection;
    ItemRef m_shown;
    QList<KnobRow*> m_rows;
};

} // namespace meniscus::ui
