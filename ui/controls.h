// Small parts that the panels and the dialogs share.
#pragma once

#include <QKeySequence>

class QAction;
class QDialog;
class QDialogButtonBox;
class QLabel;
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

} // namespace meniscus::ui
