#include "ui/scene/item_form.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "ui/controls.h"
#include "ui/inspector/group_heading.h"
#include "ui/inspector/knob_editor.h"
#include "ui/inspector/knob_row.h"
#include "ui/scene/scene_selection.h"
#include "ui/scene/summary_label.h"
#include "ui/waiting.h"

#include <QToolButton>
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
    return !field.required && !field.isTextual();
}

} // namespace

ItemForm::ItemForm(SceneSelection& selection, QAction* conversion)
    : m_selection(selection), m_conversion(conversion)
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(&selection, &SceneSelection::changed, this, &ItemForm::showItem);
    connect(&selection.lab(), &Lab::knobsChanged, this, [this] {
        if (m_summary)
            m_summary->summarize(m_selection.preset(), m_shown);
    });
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
    if (ref.isIn(preset.scene))
        fields = m_selection.editor()->fields(preset, ref);
    const bool isAnother = std::exchange(m_shown, ref) != ref;
    if (isAnother)
        m_opened.clear();
    if (isAnother || !std::ranges::equal(fields, m_rows, isShownBy))
        build(std::move(fields));

    const Values item = ref.in(preset.scene);
    for (KnobRow* row : std::as_const(m_rows)) {
        const Knob& field = row->knob();
        const Value value = item.value(field.key, field.defaultValue);
        const bool isUnchosen = field.type == Knob::Type::Choice && toText(value).isEmpty();
        row->editor()->setValue(isUnchosen ? field.choices.value(0) : value);
        const bool wasChanged = row->isChanged();
        row->mark(item, hasUsefulDefault(field) ? field.defaultValue : value);
        if (row->isChanged() && !wasChanged)
            m_opened.insert(field.group);
        row->setEnabled(!m_selection.locked().contains(ref));
        row->setReasonShown(true);
        // The row's own tooltip gives --set with the bare key, which is not an item's.
        row->setToolTip(QString("<p><b>%1</b> <code>%2</code></p>%3")
                            .arg(field.label, field.key, field.help.toHtmlEscaped()));
        row->editor()->setToolTip(row->toolTip());
    }
    foldGroups();
    if (m_summary)
        m_summary->summarize(preset, ref);
}

void ItemForm::foldGroups()
{
    for (GroupHeading* heading : std::as_const(m_headings)) {
        heading->setOpen(m_opened.contains(heading->text()));
        bool isUsed = false;
        for (KnobRow* row : std::as_const(m_rows)) {
            if (row->knob().group != heading->text())
                continue;
            row->setVisible(heading->isOpen());
            isUsed |= row->isChanged();
        }
        heading->setNote(isUsed ? "" : "not set");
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
    m_headings.clear();
    if (QWidget* old = takeWidget())
        old->deleteLater(); // one of its editors may be what led here
    auto* page = new FieldPage(std::move(fields));
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(2, 4, 2, 6);
    column->setSpacing(3);
    m_summary = page->fields.empty() ? nullptr : new SummaryLabel;
    if (m_summary)
        column->addWidget(m_summary);
    QList<QWidget*> controls;
    QString group;
    for (const Knob& field : page->fields) {
        if (std::exchange(group, field.group) != field.group && !group.isEmpty())
            column->addWidget(controls.emplace_back(m_headings.emplace_back(makeHeading(group))));
        column->addWidget(m_rows.emplace_back(makeRow(field)));
        controls += m_rows.back()->editor()->findChildren<QWidget*>();
    }
    if (m_summary && !m_selection.otherList().isEmpty()) {
        QToolButton* button = flatButton(m_conversion);
        button->setAutoRaise(false);
        column->addSpacing(4);
        column->addWidget(controls.emplace_back(button), 0, Qt::AlignHCenter);
    }
    column->addStretch();
    setWidget(page);

    // New widgets join the end of the window's tab order, which is far from the rest of their panel.
    QWidget* last = this;
    while (last->focusPolicy() == Qt::NoFocus && last->previousInFocusChain() != this)
        last = last->previousInFocusChain();
    for (QWidget* control : std::as_const(controls))
        if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->window() == window())
            setTabOrder(std::exchange(last, control), control);
}

GroupHeading* ItemForm::makeHeading(const QString& group)
{
    auto* heading = new GroupHeading(group);
    connect(heading, &QToolButton::clicked, this, [this, group] {
        if (!m_opened.remove(group))
            m_opened.insert(group);
        foldGroups();
    });
    return heading;
}

KnobRow* ItemForm::makeRow(const Knob& field)
{
    auto* row = new KnobRow(field);
    if (!hasUsefulDefault(field))
        row->setContextMenuPolicy(Qt::NoContextMenu);
    connect(row->editor(), &KnobEditor::edited, this,
            [this, &field](const Value& value) { edit(field, value); });
    connect(row->editor(), &KnobEditor::valueWanted, this, [this, &field] { giveValue(field); });
    connect(row->editor(), &KnobEditor::draggingChanged, this,
            [this](bool dragging) { m_selection.setDragging(dragging); });
    return row;
}

void ItemForm::edit(const Knob& field, const Value& value)
{
    const Preset preset = m_selection.preset();
    const ItemRef ref = m_shown;
    m_selection.change(preset.scene, {ref}, [&](const Values& before) {
        // A choice may be a name of the user's, which checking would put into lower case.
        const Value checked =
            field.type == Knob::Type::Choice
                ? value
                : within("“" + itemTitle(preset, ref) + "”", [&] { return checkedByLabel(field, value); });
        Values item = m_selection.editor()->withField(preset, ref, field.key, checked);
        if (field.type != Knob::Type::File && field.type != Knob::Type::Choice)
            return item;
        Preset changed = preset; // it may name another file, or read one in another way
        changed.scene = m_selection.editor()->replaced(preset, ref, item);
        return waitForFiles(*this, changed) ? item : before;
    });
    showItem(); // takes a refused value back
}

/// It starts from what held while it was left out, so that switching changes nothing yet.
void ItemForm::giveValue(const Knob& field)
{
    Value value = leftOut();
    m_selection.lab().attempt(
        [&] { value = m_selection.editor()->automaticValue(m_selection.preset(), m_shown, field.key); });
    edit(field, value);
}

} // namespace meniscus::ui
