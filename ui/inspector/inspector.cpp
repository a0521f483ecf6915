#include "ui/inspector/inspector.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "ui/inspector/forecast_label.h"
#include "ui/inspector/group_heading.h"
#include "ui/inspector/knob_editor.h"
#include "ui/inspector/knob_row.h"
#include "ui/inspector/menu_row.h"
#include "ui/inspector/quality_bar.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>

#include <ranges>

namespace meniscus::ui {
namespace {

/// New widgets join the end of the window's tab order, which is far from the rest of their panel.
void appendToTabOrder(QWidget* last, const QLayout& layout)
{
    const std::function<void(const QLayout&)> visit = [&](const QLayout& parts) {
        for (int index = 0; index < parts.count(); ++index) {
            QWidget* widget = parts.itemAt(index)->widget();
            if (const QLayout* inner = widget ? widget->layout() : parts.itemAt(index)->layout())
                visit(*inner);
            else if (widget && (widget->focusPolicy() & Qt::TabFocus) != 0)
                QWidget::setTabOrder(std::exchange(last, widget), widget);
        }
    };
    visit(layout);
}

QLabel* makeGroupSummary(const QString& group)
{
    auto* summary = new QLabel;
    summary->setObjectName("summary/" + group);
    summary->setTextFormat(Qt::PlainText);
    summary->setWordWrap(true);
    summary->setContentsMargins(8, 2, 4, 4);
    mute(*summary);
    return summary;
}

/// What a type's hook answers. A preset that it can't make sense of is refused elsewhere, with the reason.
template <typename Answer>
Answer answerOf(const std::function<Answer(const Preset&, const QString&)>& hook, const Preset& preset,
                const QString& about, const Answer& otherwise)
{
    try {
        return hook ? hook(preset, about) : otherwise;
    } catch (const Error&) {
        return otherwise;
    }
}

/// For a knob whose automatic value is not known.
Value middleOfSlider(const Knob& knob)
{
    const double middle = (knob.sliderMin + knob.sliderMax) / 2;
    if (knob.type == Knob::Type::Vector)
        return QList<double>(knob.components, middle);
    return knob.type == Knob::Type::Integer ? std::round(middle) : middle;
}

} // namespace

Inspector::Inspector(Lab& lab, QList<Knob::Effect> effects)
    : m_lab(lab),
      m_effects(std::move(effects)),
      m_search(new QLineEdit),
      m_changedOnly(new QCheckBox("Changed only")),
      m_scroll(new QScrollArea)
{
    m_search->setPlaceholderText("Search knobs");
    m_search->setAccessibleName("Search knobs");
    m_search->setClearButtonEnabled(true);
    m_changedOnly->setAccessibleName("Changed only");
    m_changedOnly->setToolTip("Shows the knobs that differ from the preset as it was opened or last saved");
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);

    auto* column = new QVBoxLayout(this);
    auto* top = new QVBoxLayout;
    auto* filters = new QHBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(top);
    top->setContentsMargins(8, 4, 8, 0);
    top->addLayout(filters);
    filters->setSpacing(8);
    filters->addWidget(m_search, 1);
    filters->addWidget(m_changedOnly);
    column->addWidget(m_scroll, 1);
    if (m_effects.contains(Knob::Effect::Restart))
        addRestartParts(*top);

    connect(m_search, &QLineEdit::textChanged, this, &Inspector::filter);
    connect(m_search, &QLineEdit::returnPressed, this, &Inspector::editFirstMatch);
    connect(m_changedOnly, &QCheckBox::toggled, this, &Inspector::filter);
    connect(&lab, &Lab::presetReplaced, this, &Inspector::showPreset);
    connect(&lab, &Lab::knobsChanged, this, &Inspector::showKnobs);
    connect(&lab, &Lab::sceneChanged, this, [this] {
        showWhatFollows();
        if (!m_dragging)
            filter();
    });
    connect(&lab, &Lab::saved, this, [this] { showKnobs({}); });
    connect(&lab, &Lab::simulationChanged, this, [this] { showForecast({}); });
    connect(&lab, &Lab::draggingChanged, this, [this](bool dragging) {
        m_dragging = dragging;
        showKnobs({});
    });
    showPreset();
}

Inspector::~Inspector()
{
    releaseRows();
    for (const QualityBar* bar : findChildren<QualityBar*>())
        bar->disconnect(this);
}

QSize Inspector::sizeHint() const
{
    return QSize(24, 36) * fontMetrics().height();
}

QSize Inspector::minimumSizeHint() const
{
    return {sizeHint().width() * 11 / 12, QWidget::minimumSizeHint().height()};
}

void Inspector::addRestartParts(QBoxLayout& top)
{
    auto* quality = new QualityBar(m_lab);
    top.addWidget(quality);
    connect(quality, &QualityBar::previewed, this, &Inspector::showForecast);

    // Below the rows, so that a long refusal never moves the slider that is being dragged.
    m_forecast = new ForecastLabel(m_lab);
    layout()->addWidget(m_forecast);
}

void Inspector::showPreset()
{
    if (std::exchange(m_type, m_lab.preset().type) != m_lab.preset().type)
        build();
    showKnobs(m_lab.preset().knobs.keys());
}

/// An editor that goes while it has the focus would offer its text to the wrong simulation.
void Inspector::releaseRows()
{
    for (const Group& group : std::exchange(m_groups, {}))
        for (const KnobRow* row : group.rows)
            row->editor()->disconnect(this);
}

void Inspector::build()
{
    releaseRows();
    QStringList groups;
    for (const Knob& knob : m_type->knobs)
        if (m_effects.contains(knob.effect) && !groups.contains(knob.group))
            groups.append(knob.group);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(2, 0, 2, 6);
    column->setSpacing(3);
    for (const QString& name : groups) {
        Group& group = m_groups.emplace_back(Group{makeHeading(name), {}, makeGroupSummary(name)});
        column->addWidget(group.heading);
        if (const auto menu = std::ranges::find(m_type->menus, name, &KnobMenu::group);
            menu != m_type->menus.end()) {
            group.menu = new MenuRow(m_lab, *menu);
            column->addWidget(group.menu);
        }
        for (const Knob& knob : m_type->knobs)
            if (m_effects.contains(knob.effect) && knob.group == name)
                column->addWidget(group.rows.emplace_back(makeRow(knob)));
        column->addWidget(group.summary);
    }
    m_nothing = new QLabel;
    m_nothing->setAlignment(Qt::AlignCenter);
    m_nothing->setMargin(12);
    mute(*m_nothing);
    column->addWidget(m_nothing);
    column->addStretch();
    if (m_forecast) {
        auto* text = new QLabel("restarts the simulation");
        mute(*text);
        auto* note = new QHBoxLayout;
        note->setContentsMargins(6, 6, 0, 0);
        note->addWidget(makeRestartMark());
        note->addWidget(text, 1);
        column->addLayout(note);
    }
    m_scroll->setWidget(page);
    const auto* quality = findChild<QualityBar*>();
    appendToTabOrder(quality ? quality->findChildren<QWidget*>().constLast() : m_changedOnly, *column);
}

GroupHeading* Inspector::makeHeading(const QString& group)
{
    auto* heading = new GroupHeading(group);
    heading->setObjectName(m_type->key + '/' + group);
    connect(heading, &QToolButton::clicked, this, [this, heading] {
        m_opened[std::ranges::find(m_groups, heading, &Group::heading)->stateKey()] = !heading->isOpen();
        filter();
    });
    return heading;
}

KnobRow* Inspector::makeRow(const Knob& knob)
{
    auto* row = new KnobRow(knob);
    KnobEditor* editor = row->editor();
    connect(editor, &KnobEditor::edited, this, [this, editor, &knob](const Value& value) {
        m_lab.setKnobs({{knob.key, value}});
        editor->setValue(m_lab.preset().knobs[knob.key]); // takes a refused value back
        showForecast({});
    });
    connect(editor, &KnobEditor::valueWanted, this, [this, editor, &knob] {
        const Value value = automaticValue(knob);
        emit editor->edited(knob.isLeftOut(value) ? middleOfSlider(knob) : value);
    });
    connect(editor, &KnobEditor::draggingChanged, this,
            [this](bool dragging) { m_lab.setDragging(dragging); });
    if (knob.effect == Knob::Effect::Restart)
        connect(editor, &KnobEditor::previewed, this,
                [this, &knob](const Value& value) { showForecast({{knob.key, value}}); });
    return row;
}

void Inspector::showKnobs(const QStringList& keys)
{
    // While the Lab turns to another kind, its signals can come before the rows have followed.
    if (m_type != m_lab.preset().type)
        return;
    const Values& values = m_lab.preset().knobs;
    for (const Group& group : m_groups) {
        if (group.menu)
            group.menu->showKnobs(values);
        for (KnobRow* row : group.rows) {
            const QString& key = row->knob().key;
            if (keys.contains(key))
                row->editor()->setValue(values[key]);
            row->mark(values, m_lab.document().saved.knobs[key]);
        }
    }
    const auto movesCamera = [&](const QString& key) {
        return findKnob(m_type->knobs, key).effect == Knob::Effect::Camera;
    };
    if (!std::ranges::all_of(keys, movesCamera))
        showWhatFollows();
    if (!m_dragging) // a row must not go from under the pointer
        filter();
    showForecast({});
}

void Inspector::showWhatFollows()
{
    if (m_type != m_lab.preset().type)
        return;
    for (const Group& group : m_groups) {
        const QString& name = group.rows.front()->knob().group;
        group.summary->setText(answerOf(m_type->groupSummary, m_lab.preset(), name, QString()));
        for (const KnobRow* row : group.rows)
            if (row->knob().optional)
                row->editor()->setAutomaticValue(automaticValue(row->knob()));
    }
}

Value Inspector::automaticValue(const Knob& knob) const
{
    return answerOf(m_type->automaticValue, m_lab.preset(), knob.key, leftOut());
}

void Inspector::startSearch()
{
    m_search->setFocus(Qt::ShortcutFocusReason);
    m_search->selectAll();
}

void Inspector::editFirstMatch()
{
    for (const KnobEditor* editor : findChildren<KnobEditor*>()) {
        if (!editor->isVisible() || !editor->isEnabled())
            continue;
        QWidget* field = editor->findChild<QLineEdit*>();
        (field ? field : editor->findChild<QWidget*>())->setFocus(Qt::TabFocusReason);
        return;
    }
}

void Inspector::filter()
{
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    bool isEmpty = true;
    for (const Group& group : m_groups)
        isEmpty &= !filterGroup(group, words);
    m_nothing->setText(words.isEmpty() ? "No knob has changed." : "No knob matches.");
    m_nothing->setVisible(isEmpty);
}

/// Returns whether any of its rows matches.
bool Inspector::filterGroup(const Group& group, const QStringList& words)
{
    const bool changedOnly = m_changedOnly->isChecked();
    const bool isSearching = !words.isEmpty() || changedOnly;
    const QString reason = group.inactiveReason();
    const bool isOpen = isSearching || m_opened.value(group.stateKey(), reason.isEmpty());
    // Of a group that its first row switches off, only that row is left.
    const auto isInactive = [](const KnobRow* row) { return !row->inactiveReason().isEmpty(); };
    const bool isSwitchedOff = !isSearching && reason.isEmpty() && group.rows.size() > 2 &&
                               std::ranges::all_of(group.rows.sliced(1), isInactive);
    bool hasMatch = false;
    QString reasonBelow;
    for (KnobRow* row : std::views::reverse(group.rows)) {
        const bool matches = row->matches(words) && (!changedOnly || row->isChanged());
        row->setVisible(matches && isOpen && !(isSwitchedOff && isInactive(row)));
        if (matches)
            row->setReasonShown(std::exchange(reasonBelow, row->inactiveReason()) != row->inactiveReason());
        hasMatch |= matches;
    }
    if (group.menu)
        group.menu->setVisible(isOpen && !isSearching);
    group.summary->setVisible(hasMatch && isOpen && !group.summary->text().isEmpty());
    group.heading->setVisible(hasMatch);
    group.heading->setOpen(isOpen);
    group.heading->setNote(reason);
    return hasMatch;
}

QString Inspector::Group::inactiveReason() const
{
    const auto applies = [](const KnobRow* row) { return row->inactiveReason().isEmpty(); };
    return std::ranges::any_of(rows, applies) ? QString() : rows.front()->inactiveReason();
}

QString Inspector::Group::stateKey() const
{
    return heading->objectName() + (inactiveReason().isEmpty() ? "" : "/inactive");
}

void Inspector::showForecast(const Values& values)
{
    if (m_forecast)
        m_forecast->showFor(values);
}

} // namespace meniscus::ui
