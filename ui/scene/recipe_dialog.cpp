#include "ui/scene/recipe_dialog.h"

#include "core/error.h"
#include "ui/controls.h"
#include "ui/inspector/knob_editor.h"
#include "ui/theme.h"

#include <QAbstractButton>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace meniscus::ui {

RecipeDialog::RecipeDialog(QWidget* parent, const Recipe& recipe)
    : QDialog(parent), m_recipe(recipe), m_typed(defaultValues(recipe.measures)), m_outcome(new QLabel)
{
    setWindowTitle(recipe.label);
    auto* form = new QFormLayout(this);
    form->setVerticalSpacing(10);
    auto* help = new QLabel(recipe.help);
    help->setWordWrap(true);
    mute(*help);
    form->addRow(help);
    for (const Knob& measure : recipe.measures) {
        KnobEditor* editor = KnobEditor::create(measure);
        editor->setValue(measure.defaultValue);
        editor->setToolTip(measure.help);
        form->addRow(measure.label + (measure.unit.isEmpty() ? "" : " (" + measure.unit + ')'), editor);
        const auto take = [this, &measure](const Value& value) {
            m_typed[measure.key] = value;
            tryOut();
        };
        connect(editor, &KnobEditor::previewed, this, take);
        connect(editor, &KnobEditor::edited, this, [take, editor, &measure](const Value& value) {
            if (value.index() == measure.defaultValue.index())
                editor->setValue(value);
            take(value);
        });
    }
    m_outcome->setObjectName("outcome");
    m_outcome->setTextFormat(Qt::PlainText);
    m_outcome->setWordWrap(true);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumSize(52 * fontMetrics().averageCharWidth(), 2 * fontMetrics().lineSpacing() + 2);
    form->addRow(m_outcome);
    QDialogButtonBox* buttons = dialogButtons(*this, recipe.verb);
    m_accept = buttons->buttons().constFirst();
    form->addRow(buttons);
    tryOut();
    if (auto* first = findChild<QLineEdit*>()) {
        first->setFocus();
        first->selectAll();
    }
}

/// An editor that goes while it has the focus would offer its text to a dialog that is half gone.
RecipeDialog::~RecipeDialog()
{
    for (const KnobEditor* editor : findChildren<KnobEditor*>())
        editor->disconnect(this);
}

void RecipeDialog::accept()
{
    if (tryOut())
        QDialog::accept();
}

bool RecipeDialog::tryOut()
{
    try {
        Values checked;
        for (const Knob& measure : m_recipe.measures)
            checked[measure.key] = checkedByLabel(measure, m_typed[measure.key]);
        m_made = m_recipe.make(checked);
        showNote(*m_outcome, m_made.summary);
        m_accept->setEnabled(true);
    } catch (const Error& error) {
        showProblem(*m_outcome, error.message());
        m_accept->setEnabled(false);
    }
    return m_accept->isEnabled();
}

} // namespace meniscus::ui
