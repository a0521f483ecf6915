#include "ui/presets/preset_dialogs.h"

#include "core/lab/documents.h"
#include "ui/controls.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

namespace meniscus::ui {
namespace {

/// The most that any device draws. One that draws less says so.
constexpr int kMaxPictureSide = 32768;

QSpinBox* addSideField(QFormLayout& form, const QString& name, int pixels)
{
    auto* field = new QSpinBox;
    field->setAccessibleName(name);
    field->setRange(1, kMaxPictureSide);
    field->setSuffix(" px");
    field->setValue(pixels);
    form.addRow('&' + name, field);
    return field;
}

void setUpForSaving(QFileDialog& dialog, const QString& suffix)
{
    // The desktop's own has no room for another field, and asks about replacing a file before the suffix is
    // added.
    dialog.setOption(QFileDialog::DontUseNativeDialog);
    dialog.setNameFilter(QString("%1 files (*.%2);;All files (*)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
}

QString chosenFile(QFileDialog& dialog)
{
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace

QString askForSavePath(QWidget& parent, const QString& title, const QString& proposal, const QString& suffix)
{
    QFileDialog dialog(&parent, title, proposal);
    setUpForSaving(dialog, suffix);
    return chosenFile(dialog);
}

SaveChoice askWhereToSave(QWidget& parent, const QString& proposal, const Document& document)
{
    QFileDialog dialog(&parent, "Save Preset", proposal);
    setUpForSaving(dialog, "json");
    const QString old = document.preset.description;
    auto* field = new QComboBox;
    field->setAccessibleName("Description");
    field->setEditable(true);
    field->setCompleter(nullptr);
    field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    field->lineEdit()->setPlaceholderText("What this preset shows");
    if (!old.isEmpty())
        field->addItems({QString("Based on “%1”.").arg(document.preset.name), old});
    bool isChosen = false;
    QObject::connect(field->lineEdit(), &QLineEdit::textEdited, field, [&] { isChosen = true; });
    QObject::connect(field, &QComboBox::activated, field, [&] { isChosen = true; });
    auto* label = new QLabel("&Description:");
    label->setBuddy(field);
    if (auto* grid = qobject_cast<QGridLayout*>(dialog.layout())) {
        const int row = grid->rowCount();
        grid->addWidget(label, row, 0);
        grid->addWidget(field, row, 1, 1, -1);
    }
    const QString path = chosenFile(dialog);
    return {path, path == document.source && !isChosen ? old : field->currentText()};
}

bool askForName(QWidget& parent, QString& name, QString& description)
{
    QDialog dialog(&parent);
    dialog.setWindowTitle("Rename Preset");
    auto* nameField = new QLineEdit(name);
    nameField->setAccessibleName("Name");
    nameField->selectAll();
    auto* descriptionField = new QPlainTextEdit(description);
    descriptionField->setAccessibleName("Description");
    descriptionField->setTabChangesFocus(true);
    auto* form = new QFormLayout(&dialog);
    form->addRow("&Name", nameField);
    form->addRow("&Description", descriptionField);
    QDialogButtonBox* buttons = dialogButtons(dialog, "Rename");
    form->addRow(buttons);
    QAbstractButton* accept = buttons->buttons().constFirst();
    QObject::connect(nameField, &QLineEdit::textChanged, accept,
                     [accept](const QString& text) { accept->setEnabled(!text.trimmed().isEmpty()); });
    dialog.resize(420, 190);
    if (dialog.exec() != QDialog::Accepted)
        return false;
    name = nameField->text();
    description = descriptionField->toPlainText();
    return true;
}

std::optional<PictureChoice> askForPicture(QWidget& parent, QSize shown)
{
    QDialog dialog(&parent);
    dialog.setWindowTitle("Export Picture");
    auto* form = new QFormLayout(&dialog);
    QSpinBox* width = addSideField(*form, "Width", 2 * shown.width());
    QSpinBox* height = addSideField(*form, "Height", 2 * shown.height());
    auto* keepShape = new QCheckBox("&Keep the viewport's proportions");
    auto* legend = new QCheckBox("Show the colour &legend");
    for (QCheckBox* box : {keepShape, legend}) {
        box->setChecked(true);
        form->addRow(QString(), box);
    }
    auto* note = new QLabel("The picture carries its preset: open it to get these settings back.");
    mute(*note);
    form->addRow(note);
    form->addRow(dialogButtons(dialog, "Export…"));

    const auto follow = [keepShape](const QSpinBox* leader, QSpinBox* follower, double ratio) {
        const QSignalBlocker blocker(follower);
        if (keepShape->isChecked())
            follower->setValue(qRound(leader->value() * ratio));
    };
    const double aspect = double(shown.width()) / shown.height();
    QObject::connect(width, &QSpinBox::valueChanged, height, [=] { follow(width, height, 1 / aspect); });
    QObject::connect(height, &QSpinBox::valueChanged, width, [=] { follow(height, width, aspect); });
    QObject::connect(keepShape, &QCheckBox::toggled, height, [=] { follow(width, height, 1 / aspect); });
    width->setFocus();
    width->selectAll();
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return PictureChoice{{width->value(), height->value()}, legend->isChecked()};
}

} // namespace meniscus::ui
