#include "ui/history.h"

#include "core/lab/lab.h"
#include "ui/theme.h"

#include <QAction>
#include <QScopedValueRollback>

namespace meniscus::ui {
namespace {

constexpr int kMostUndoSteps = 1000;

/// A change that the Lab has made already. The Lab may refuse to go back on it for a passing reason, such as
/// memory, so it leaves the history only at the second refusal in a row.
class LabStep : public QUndoCommand
{
public:
    void undo() final { turn(false); }
    void redo() final { turn(true); }
    bool isApplied() const { return m_isApplied; }

    /// The Lab took the last turn at first, and has now gone back on it.
    void takeBack(const Document& refused)
    {
        setObsolete(std::exchange(m_takenBack, m_isApplied) == m_isApplied);
        m_isApplied = !m_isApplied;
        keepRefused(refused);
    }

private:
    virtual bool apply(bool forwards) = 0;
    virtual void keepRefused(const Document& /*refused*/) {}

    void turn(bool forwards)
    {
        if (forwards == m_isApplied)
            return;
        if (m_takenBack != forwards)
            m_takenBack.reset();
        const bool isRefused = !apply(forwards);
        setObsolete(std::exchange(m_wasRefused, isRefused) && isRefused);
        if (!isRefused)
            m_isApplied = forwards;
    }

    bool m_isApplied = true;
    bool m_wasRefused = false;
    std::optional<bool> m_takenBack; ///< the direction of the last turn, if that was
};

class EditStep : public LabStep
{
public:
    EditStep(Lab& lab, const Preset& before) : m_lab(lab), m_type(before.type)
    {
        const Preset& after = lab.preset();
        for (const Knob* knob : differingKnobs(before, after)) {
            if (knob->effect == Knob::Effect::Camera)
                continue;
            m_before.knobs[knob->key] = before.knobs[knob->key];
            m_after.knobs[knob->key] = after.knobs[knob->key];
        }
        if (before.scene != after.scene) {
            m_before.scene = before.scene;
            m_after.scene = after.scene;
        }
        setText(editLabels(before, after).join(", "));
    }

    bool isEmpty() const { return m_before == m_after; }
    int id() const override { return 1; }

    /// A step and its exact reverse come to nothing.
    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = static_cast<const EditStep&>(*other);
        setObsolete(next.m_type == m_type && next.m_after == m_before);
        return isObsolete();
    }

private:
    /// Only what differs.
    struct Side
    {
        Values knobs;
        std::optional<Scene> scene;

        bool operator==(const Side&) const = default;
    };

    bool apply(bool forwards) override
    {
        const Side& side = forwards ? m_after : m_before;
        return m_lab.select(*m_type) &&
               (side.scene ? m_lab.setScene(*side.scene, side.knobs) : m_lab.setKnobs(side.knobs));
    }

    Lab& m_lab;
    const SimulationType* m_type;
    Side m_before;
    Side m_after;
};

class LoadStep : public LabStep
{
public:
    LoadStep(Lab& lab, const Document& replaced, const SimulationType* shown)
        : m_lab(lab), m_type(lab.preset().type), m_shown(shown), m_other(replaced)
    {
        setText("Open " + lab.preset().name);
        QObject::connect(&lab, &Lab::saved, &m_listener, [this] {
            if (const Document& open = *m_lab.documentOf(*m_type);
                !open.source.isEmpty() && open.source == m_other.source)
                m_other.saved = open.saved;
        });
        QObject::connect(&lab, &Lab::fileMoved, &m_listener,
                         std::bind_front(&Document::followFile, &m_other));
    }

    int id() const override { return 2; }

    /// A preset that could not start, and the return from it, come to nothing.
    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = static_cast<const LoadStep&>(*other);
        setObsolete(m_shown == m_type && next.m_shown == m_type && m_lab.document() == m_other &&
                    !next.m_other.isModified());
        return isObsolete();
    }

private:
    /// The two documents change places, so each comes back as it was left, even if it was saved meanwhile.
    bool apply(bool forwards) override
    {
        if (m_other.preset.type) {
            const Document left = *m_lab.documentOf(*m_type);
            if (!m_lab.restore(m_other))
                return false;
            m_other = left;
        }
        m_lab.select(forwards ? *m_type : *m_shown);
        return true;
    }

    void keepRefused(const Document& refused) override { m_other = refused; }

    Lab& m_lab;
    const SimulationType* m_type;
    const SimulationType* m_shown;
    Document m_other;
    QObject m_listener; ///< keeps `m_other` true to its file
};

} // namespace

History::History(Lab& lab, QObject* parent)
    : QObject(parent),
      m_lab(lab),
      m_undo(new QAction(themedIcon("undo"), {}, this)),
      m_redo(new QAction(themedIcon("redo"), {}, this))
{
    m_stack.setUndoLimit(kMostUndoSteps);
    m_undo->setShortcut(QKeySequence("Ctrl+Z"));
    m_redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    connect(m_undo, &QAction::triggered, this, [this] { replay(false); });
    connect(m_redo, &QAction::triggered, this, [this] { replay(true); });
    connect(&lab, &Lab::edited, this, &History::addEdit);
    connect(&lab, &Lab::takenBack, this, &History::takeBack);
    connect(&lab, &Lab::draggingChanged, this, &History::setDragging);
    connect(&lab, &Lab::loaded, this, [this](const Document& replaced, const SimulationType* shown) {
        m_lastReplay.reset();
        if (std::exchange(m_isTakingBack, false))
            return;
        if (replaced != m_lab.document() || shown != m_lab.preset().type)
            m_stack.push(new LoadStep(m_lab, replaced, shown));
        showActions();
    });
    showActions();
}

void History::addEdit(const Preset& before)
{
    if (std::exchange(m_isTakingBack, false) || m_replaying || m_beforeDrag)
        return;
    if (auto step = std::make_unique<EditStep>(m_lab, before); !step->isEmpty()) {
        m_lastReplay.reset();
        m_stack.push(step.release());
        showActions();
    }
}

void History::setDragging(bool dragging)
{
    if (dragging)
        m_beforeDrag = m_lab.preset();
    else if (const auto before = std::exchange(m_beforeDrag, {}))
        addEdit(*before);
    showActions();
}

void History::replay(bool forwards)
{
    const QScopedValueRollback replaying(m_replaying, true);
    const int index = m_stack.index();
    const int count = m_stack.count();
    const auto* step = static_cast<const LabStep*>(m_stack.command(forwards ? index : index - 1));
    const Document before = m_lab.document();
    m_lastReplay.reset();
    forwards ? m_stack.redo() : m_stack.undo();
    if (step && m_stack.count() == count) {
        if (step->isApplied() == forwards)
            m_lastReplay = {index, before};
        else
            keepStep(index, step->text());
    }
    showActions();
}

/// Any other change that is taken back cancels itself out, as the reverse of it follows.
void History::takeBack(const Document& refused)
{
    const std::optional<Replay> replay = std::exchange(m_lastReplay, {});
    if (!replay || replay->before != m_lab.document())
        return;
    m_isTakingBack = true;
    const bool wasUndo = m_stack.index() < replay->index;
    // The stack lends its commands only as const.
    auto* step =
        const_cast<LabStep*>(static_cast<const LabStep*>(m_stack.command(replay->index - (wasUndo ? 1 : 0))));
    step->takeBack(refused);
    if (step->isObsolete())
        wasUndo ? m_stack.redo() : m_stack.undo(); // which drops it
    else
        keepStep(replay->index, step->text());
    showActions();
}

void History::keepStep(int index, const QString& text)
{
    m_stack.setIndex(index);
    m_lab.report(Lab::Severity::Warning,
                 QString("The step “%1” is kept. If it is refused again, it is skipped.").arg(text));
}

void History::showActions()
{
    m_undo->setText(("&Undo " + m_stack.undoText().replace("&", "&&")).trimmed());
    m_redo->setText(("&Redo " + m_stack.redoText().replace("&", "&&")).trimmed());
    m_undo->setEnabled(m_stack.canUndo() && !m_beforeDrag);
    m_redo->setEnabled(m_stack.canRedo() && !m_beforeDrag);
}

} // namespace meniscus::ui
