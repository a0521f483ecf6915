// Undo and redo for whatever goes through the Lab: knobs, scenes and the loading of presets.
#pragma once

#include "core/lab/documents.h"

#include <QUndoStack>

#include <optional>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// It follows the Lab's signals, so an editor has only to call Lab::setDragging() around a drag.
class History : public QObject
{
public:
    explicit History(Lab& lab, QObject* parent = nullptr);

    /// Both are off during a drag.
    QAction* undoAction() const { return m_undo; }
    QAction* redoAction() const { return m_redo; }
    const QUndoStack& steps() const { return m_stack; }

private:
    /// Where the stack and the Lab stood before an undo or a redo.
    struct Replay
    {
        int index = 0;
        Document before;
    };

    void addEdit(const Preset& before);
    void setDragging(bool dragging);
    void replay(bool forwards);
    void takeBack(const Document& refused);
    void keepStep(int index, const QString& text);
    void showActions();

    Lab& m_lab;
    QUndoStack m_stack;
    QAction* m_undo;
    QAction* m_redo;
    std::optional<Preset> m_beforeDrag;
    std::optional<Replay> m_lastReplay;
    bool m_isTakingBack = false;
    bool m_replaying = false;
};

} // namespace meniscus::ui
