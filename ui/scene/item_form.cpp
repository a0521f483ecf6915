#include "ui/scene/item_form.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "ui/inspector/knob_editor.h"
#include "ui/inspector/knob_row.h"
#include "ui/scene/scene_selection.h"

#include <QVBoxLayout>

namespace meniscus::ui {
namespace {

/// Keeps the knobs that its rows refer to.
struct FieldPage : QWidget
{
    explicit FieldPage(std::vector<Knob> knobs) : fields(std::move(knobs)) {}
    ~FieldPage() override { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

    std::vector<Knob> fields;
};

bool isShownBy(const Knob& field, const KnobRow* row)
{
    const Knob& shown = row->knob();
    return field.key == shown.key && field.choices == shown.choices && field.sliderMax == shown.sliderMax;
}

/// Whether going back to the default is of any use, as it is for a motion but not for a place or a name.
bool hasUsefulDefault(const Knob& field)
{
    return !field.required && !std::holds_alternative<QString>(field.defaultValue);
}

} // namespace

ItemForm::ItemForm(SceneSelection& selection) : m_selection(selection)
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(&selection, &SceneSelection::changed, this, &ItemForm::showItem);
}

ItemForm::~ItemForm()
{
    releaseRows();
}

void ItemForm::showItem()
{
    const Preset preset = m_selection.preset();
    const ItemRef ref = m_selection.current();
    std::vector<Knob> fields;
    if (m_selection.hasItem())
        fields = m_selection.editor()->fields(preset, ref);
    if (std::exchange(m_shown, ref) != ref || !std::ranges::equal(fields, m_rows, isShownBy))
        build(std::move(fields));

    const Values item = ref.in(preset.scene);
    for (KnobRow* row : std::as_const(m_rows)) {
        const Knob& field = row->knob();
        const Value value = item.value(field.key, field.defaultValue);
        const bool isUnchosen = field.type == Knob::Type::Choice && toText(value).isEmpty();
        row->editor()->setValue(isUnchosen ? field.choices.value(0) : value);
        row->mark(item, hasUsefulDefault(field) ? field.defaultValue : value);
        row->setReasonShown(true);
        // The row's own tooltip speaks of --set, which takes no field of an item.
        row->setToolTip(QString("<p><b>%1</b> <code>%2</code></p>%3")
                            .arg(field.label, field.key, field.help.toHtmlEscaped()));
        row->editor()->setToolTip(row->toolTip());
    }
}

/// An editor that goes while it has the focus would offer its text to the wrong item.
void ItemForm::releaseRows()
{
    for (const KnobRow* row : std::exchange(m_rows, {}))
        row->editor()->disconnect(this);
}

void ItemForm::build(std::vector<Knob> fields)
{
    releaseRows();
    if (QWidget* old = takeWidget())
        old->deleteLater(); // one of its editors may be what led here
    auto* page = new FieldPage(std::move(fields));
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(2, 4, 2, 6);
    column->setSpacing(3);
    for (const Knob& field : page->fields)
        column->addWidget(m_rows.emplace_back(makeRow(field)));
    column->addStretch();
    setWidget(page);

    // New widgets join the end of the window's tab order, which is far from the rest of their panel.
    QWidget* last = this;
    while (last->focusPolicy() == Qt::NoFocus && last->previousInFocusChain() != this)
        last = last->previousInFocusChain();
    for (const KnobRow* row : std::as_const(m_rows))
        for (QWidget* control : row->editor()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            if ((control->focusPolicy() & Qt::TabFocus) != 0)
                setTabOrder(std::exchange(last, control), control);
}

KnobRow* ItemForm::makeRow(const Knob& field)
{
    auto* row = new KnobRow(field);
    if (!hasUsefulDefault(field))
        row->setContextMenuPolicy(Qt::NoContextMenu);
    connect(row->editor(), &KnobEditor::edited, this,
            [this, &field](const Value& value) { edit(field, value); });
    connect(row->editor(), &KnobEditor::draggingChanged, this,
            [this](bool dragging) { m_selection.setDragging(dragging); });
    return row;
}

void ItemForm::edit(const Knob& field, const Value& value)
{
    try {
        Values item = m_shown.in(m_selection.preset().scene);
        // A choice may be a name of the user's, which checking would put into lower case.
        item[field.key] = field.type == Knob::Type::Choice ? value : field.checked(value);
        m_selection.replace(item);
    } catch (const Error& error) {
        m_selection.lab().report(Lab::Severity::Error,
                                 error.within(itemTitle(m_selection.preset(), m_shown)).message());
    }
    showItem(); // takes a refused value back
}

} // namespace meniscus::ui
