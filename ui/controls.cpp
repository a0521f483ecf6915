#include "ui/controls.h"

#include "core/files.h"
#include "ui/theme.h"

#include <QAction>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace meniscus::ui {

QString withKey(const QString& text, const QKeySequence& key)
{
    return QString("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText));
}

QToolButton* flatButton(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setAccessibleName(action->iconText());
    return button;
}

QPushButton* browseButton()
{
    auto* button = new QPushButton("&Browse…");
    button->setAutoDefault(false);
    return button;
}

QDialogButtonBox* dialogButtons(QDialog& dialog, const QString& verb)
{
    // A button can be the default only once it is in its dialog.
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, &dialog);
    buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

QString typedPath(const QLineEdit& field)
{
    const QString text = withHome(QDir::fromNativeSeparators(field.text().trimmed()));
    return text.isEmpty() ? text : QDir(text).absolutePath();
}

void showProblem(QLabel& label, const QString& message)
{
    QPalette colors;
    colors.setColor(QPalette::WindowText, problemColor());
    label.setPalette(colors);
    label.setText(message);
}

void showNote(QLabel& label, const QString& message)
{
    label.setPalette({});
    label.setText(message);
}

QString plainTip(const QString& text)
{
    return text.isEmpty() ? QString() : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped();
}

NoteLabel::NoteLabel()
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setIndent(6);
    mute(*this);
}

void NoteLabel::setNote(const QString& note)
{
    m_note = note;
    setToolTip(plainTip(note));
    fitNote();
}

void NoteLabel::resizeEvent(QResizeEvent* event)
{
    QLabel::resizeEvent(event);
    fitNote();
}

void NoteLabel::fitNote()
{
    setText(fontMetrics().elidedText(m_note, Qt::ElideRight, width() - indent()));
}

} // namespace meniscus::ui
