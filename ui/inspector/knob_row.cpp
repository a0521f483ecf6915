#include "ui/inspector/knob_row.h"

#include "ui/inspector/knob_editor.h"
#include "ui/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace meniscus::ui {
namespace {

constexpr int kChangeBarWidth = 3;

QString toolTipOf(const Knob& knob, const QString& inactiveReason)
{
    QString text =
        QString("<p><b>%1</b></p><p>%2</p>").arg(knob.label.toHtmlEscaped(), knob.help.toHtmlEscaped());
    if (!inactiveReason.isEmpty())
        text += "<p><i>No effect now. " + inactiveReason.toHtmlEscaped() + "</i></p>";
    if (knob.effect == Knob::Effect::Restart)
        text += "<p><i>Changing it restarts the simulation.</i></p>";
    return text + QString("<p>Default: %1<br><code>--set %2</code></p>")
                      .arg(knob.withUnit(knob.defaultValue).toHtmlEscaped(), knob.key);
}

} // namespace

/// A button only to show an icon that follows the palette.
QWidget* makeRestartMark()
{
    auto* mark = new QToolButton;
    mark->setIcon(themedIcon("restarts"));
    mark->setIconSize({11, 11});
    mark->setFixedSize(15, 15);
    mark->setAutoRaise(true);
    mark->setFocusPolicy(Qt::NoFocus);
    mark->setAttribute(Qt::WA_TransparentForMouseEvents);
    mark->setAccessibleName("Restarts the simulation");
    return mark;
}

KnobRow::KnobRow(const Knob& knob)
    : m_knob(knob),
      m_label(new QLabel(knob.unit.isEmpty()
                             ? knob.label
                             : knob.label + " (" + QString(knob.unit).replace("/", "\u2060/\u2060") + ')')),
      m_editor(KnobEditor::create(knob)),
      m_reset(new QToolButton),
      m_reasonLabel(new QLabel)
{
    m_label->setWordWrap(true); // but not inside the unit, which has word joiners
    m_reset->setIcon(themedIcon("undo"));
    m_reset->setIconSize({13, 13});
    m_reset->setFixedSize(20, 20);
    m_reset->setAutoRaise(true);
    m_reset->setAccessibleName("Reset " + knob.label);
    QSizePolicy keepsPlace = m_reset->sizePolicy();
    keepsPlace.setRetainSizeWhenHidden(true);
    m_reset->setSizePolicy(keepsPlace);
    m_reasonLabel->setWordWrap(true);
    mute(*m_reasonLabel);

    auto* name = new QWidget;
    auto* parts = new QHBoxLayout(name);
    parts->setContentsMargins({});
    parts->setSpacing(0);
    parts->addWidget(m_label, 1);
    if (knob.effect == Knob::Effect::Restart)
        parts->addWidget(makeRestartMark());

    // Fixed shares line the rows up, and never make the panel scroll sideways.
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = new QVBoxLayout(this);
    auto* line = new QHBoxLayout;
    column->setContentsMargins(kChangeBarWidth + 5, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(line);
    column->addWidget(m_reasonLabel);
    line->setSpacing(3);
    line->addWidget(name, 43);
    line->addWidget(m_editor, 57);
    line->addWidget(m_reset);

    connect(m_reset, &QToolButton::clicked, this, [this] {
        if (m_reset->hasFocus())
            focusPreviousChild(); // as the button is about to go
        emit m_editor->edited(Value(m_original));
    });
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction("Reset to &Default", this, [this] { emit m_editor->edited(m_knob.defaultValue); });
}

void KnobRow::mark(const Values& values, const Value& original)
{
    m_original = original;
    if (std::exchange(m_changed, values[m_knob.key] != original) != (values[m_knob.key] != original))
        update();
    m_reset->setVisible(m_changed);
    m_reset->setToolTip("<p>Reset to " + m_knob.withUnit(original).toHtmlEscaped() + "</p>");
    m_reason = m_knob.inactiveReason ? m_knob.inactiveReason(values) : QString();
    m_reasonLabel->setText(m_reason);
    m_label->setEnabled(m_reason.isEmpty());
    m_editor->setEnabled(m_reason.isEmpty());
    setToolTip(toolTipOf(m_knob, m_reason));
    m_editor->setToolTip(toolTip());
}

void KnobRow::setReasonShown(bool shown)
{
    m_reasonLabel->setVisible(shown && !m_reason.isEmpty());
}

bool KnobRow::matches(const QStringList& words) const
{
    const QString text = QStringList{m_knob.label, m_knob.key, m_knob.group, m_knob.help}.join(' ');
    return std::ranges::all_of(words,
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

void KnobRow::paintEvent(QPaintEvent* /*event*/)
{
    if (m_changed)
        QPainter(this).fillRect(0, m_editor->y(), kChangeBarWidth, m_editor->height(),
                                palette().brush(QPalette::Active, QPalette::Highlight));
}

} // namespace meniscus::ui
