// Small parts that the panels and the dialogs share.
#pragma once

#include <QKeySequence>
#include <QLabel>

class QAction;
class QDialog;
class QDialogButtonBox;
class QLineEdit;
class QPushButton;
class QToolButton;

namespace meniscus::ui {

/// "Reset (Ctrl+R)".
QString withKey(const QString& text, const QKeySequence& key);

/// A button without a frame, which a screen reader calls by the action's short text.
QToolButton* flatButton(QAction* action);

/// Return passes it by, and goes to the dialog's own button.
QPushButton* browseButton();

/// Cancel, and a button with this verb that accepts the dialog and is the first of buttons().
QDialogButtonBox* dialogButtons(QDialog& dialog, const QString& verb);

/// The absolute path that is typed there, where ~ is the home folder. Empty if the field is.
QString typedPath(const QLineEdit& field);

/// These two set a label's text, in the colour of a failure or in the usual one.
void showProblem(QLabel& label, const QString& message);
void showNote(QLabel& label, const QString& message);

/// A tip that shows just this text, which Qt would take for rich text if it looked like that. Empty for none.
QString plainTip(const QString& text);

/// A muted line that takes the room that is left. It is cut to fit, and its tip has all of it.
class NoteLabel : public QLabel
{
public:
    NoteLabel();
    void setNote(const QString& note);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitNote();

    QString m_note;
};

} // namespace meniscus::ui
