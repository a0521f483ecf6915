// Asks for the measures of a recipe, and says what they come to as they change.
#pragma once

#include "core/model/scene_editor.h"

#include <QDialog>

class QAbstractButton;
class QLabel;

namespace meniscus::ui {

class RecipeDialog : public QDialog
{
public:
    /// The recipe must outlive the dialog.
    RecipeDialog(QWidget* parent, const Recipe& recipe);
    ~RecipeDialog() override;

    /// It can be accepted only once there is one.
    const Recipe::Result& made() const { return m_made; }
    void accept() override;

private:
    bool tryOut();

    const Recipe& m_recipe;
    Values m_typed; ///< not checked
    Recipe::Result m_made;
    QLabel* m_outcome;
    QAbstractButton* m_accept = nullptr;
};

} // namespace meniscus::ui
