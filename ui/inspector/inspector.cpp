#include "ui/inspector/inspector.h"

#include "core/model/lab.h"
#include "ui/inspector/knob_editor.h"
#include "ui/theme.h"

#include <QGridLayout>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>

namespace meniscus::ui {
namespace {

enum Column { LabelColumn, EditorColumn, UnitColumn, ColumnCount };

QString toolTipOf(const Knob& knob, const QString& inactiveReason)
{
    QString text =
        QString("<p><b>%1</b></p><p>%2</p>").arg(knob.label.toHtmlEscaped(), knob.help.toHtmlEscaped());
    if (!inactiveReason.isEmpty())
        text += "<p><i>No effect now. " + inactiveReason.toHtmlEscaped() + "</i></p>";
    if (knob.effect == Knob::Effect::Restart)
        text += "<p><i>Changing it restarts the simulation.</i></p>";
    return text + QString("<p>Default: %1 %2<br><code>--set %3</code></p>")
                      .arg(toText(knob.defaultValue).toHtmlEscaped(), knob.unit.toHtmlEscaped(), knob.key);
}

void addHeading(QGridLayout& grid, const QString& group)
{
    auto* name = new QLabel(group);
    QFont bold = name->font();
    bold.setBold(true);
    name->setFont(bold);
    auto* rule = new QFrame;
    rule->setFrameStyle(int(QFrame::HLine) | int(QFrame::Plain));
    rule->setForegroundRole(QPalette::Mid);

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(0, grid.count() > 0 ? 8 : 0, 0, 0);
    heading->setSpacing(8);
    heading->addWidget(name);
    heading->addWidget(rule, 1);
    grid.addLayout(heading, grid.rowCount(), 0, 1, ColumnCount);
}

/// A button only to show an icon that follows the palette.
QWidget* makeRestartMark()
{
    auto* mark = new QToolButton;
    mark->setIcon(themedIcon("reset"));
    mark->setIconSize({11, 11});
    mark->setFixedSize(15, 15);
    mark->setAutoRaise(true);
    mark->setFocusPolicy(Qt::NoFocus);
    mark->setAttribute(Qt::WA_TransparentForMouseEvents);
    mark->setAccessibleName("Restarts the simulation");
    return mark;
}

void explainRestartMark(QGridLayout& grid)
{
    auto* text = new QLabel("restarts the simulation");
    mute(*text);
    auto* note = new QHBoxLayout;
    note->setContentsMargins(0, 8, 0, 0);
    note->addWidget(makeRestartMark());
    note->addWidget(text, 1);
    grid.addLayout(note, grid.rowCount(), 0, 1, ColumnCount);
}

} // namespace

Inspector::Inspector(Lab& lab, QList<Knob::Effect> effects) : m_lab(lab), m_effects(std::move(effects))
{
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    connect(&lab, &Lab::presetReplaced, this, &Inspector::showPreset);
    connect(&lab, &Lab::knobsChanged, this, &Inspector::showKnobs);
    showPreset();
}

QSize Inspector::sizeHint() const
{
    return widget()->sizeHint() + QSize(verticalScrollBar()->sizeHint().width(), 0);
}

void Inspector::showPreset()
{
    if (std::exchange(m_type, m_lab.preset().type) != m_lab.preset().type)
        build();
    showKnobs(m_lab.preset().knobs.keys());
}

void Inspector::build()
{
    // An editor that goes while it has the focus would offer its text to the wrong simulation.
    for (const Row& row : std::exchange(m_rows, {}))
        row.editor->disconnect(this);

    QStringList groups;
    for (const Knob& knob : m_type->knobs)
        if (m_effects.contains(knob.effect) && !groups.contains(knob.group))
            groups.append(knob.group);

    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(EditorColumn, 1);
    for (const QString& group : groups) {
        addHeading(*grid, group);
        for (const Knob& knob : m_type->knobs)
            if (m_effects.contains(knob.effect) && knob.group == group)
                addRow(*grid, knob);
    }
    if (std::ranges::any_of(m_rows, [](const Row& row) { return row.knob->effect == Knob::Effect::Restart; }))
        explainRestartMark(*grid);
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(page);
}

void Inspector::addRow(QGridLayout& grid, const Knob& knob)
{
    KnobEditor* editor = KnobEditor::create(knob);
    auto* unit = new QLabel(knob.unit);
    mute(*unit);
    auto* label = new QWidget;
    auto* parts = new QHBoxLayout(label);
    parts->setContentsMargins({});
    parts->setSpacing(2);
    parts->addWidget(new QLabel(knob.label));
    if (knob.effect == Knob::Effect::Restart)
        parts->addWidget(makeRestartMark());
    parts->addStretch();

    const int row = grid.rowCount();
    grid.addWidget(label, row, LabelColumn);
    grid.addWidget(editor, row, EditorColumn);
    grid.addWidget(unit, row, UnitColumn);
    m_rows.push_back({&knob, editor, {label, editor, unit}});

    connect(editor, &KnobEditor::edited, this, [this, editor, &knob](const Value& value) {
        m_lab.setKnobs({{knob.key, value}});
        editor->setValue(m_lab.preset().knobs[knob.key]); // takes a refused value back
    });
}

void Inspector::showKnobs(const QStringList& keys)
{
    const Values& values = m_lab.preset().knobs;
    for (const Row& row : m_rows) {
        if (keys.contains(row.knob->key))
            row.editor->setValue(values[row.knob->key]);
        const QString reason = row.knob->inactiveReason ? row.knob->inactiveReason(values) : QString();
        const QString toolTip = toolTipOf(*row.knob, reason);
        for (QWidget* widget : row.widgets) {
            widget->setEnabled(reason.isEmpty());
            widget->setToolTip(toolTip);
        }
    }
}

} // namespace meniscus::ui
