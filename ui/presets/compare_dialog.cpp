#include "ui/presets/compare_dialog.h"

#include "core/lab/lab.h"
#include "core/preset/comparison.h"
#include "core/preset/preset_file.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace meniscus::ui {

void copyRunCommand(const Lab& lab, const PresetLibrary& library, const QString& base)
{
    QStringList bases = QStringList{base, library.currentSource()} + builtInPresetNames();
    bases.removeAll(QString());
    QApplication::clipboard()->setText(runCommandFor(lab.preset(), bases, lab.types()));
}

CompareDialog::CompareDialog(Lab& lab, PresetLibrary& library, QWidget* parent)
    : QDialog(parent),
      m_lab(lab),
      m_library(library),
      m_choice(new QComboBox),
      m_table(new QTreeWidget),
      m_summary(new QLabel)
{
    setWindowTitle("Compare Settings");
    m_choice->setAccessibleName("Preset to compare with");
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_table->setAccessibleName("Differences");
    m_table->setRootIsDecorated(false);
    m_table->setAlternatingRowColors(true);
    m_table->setColumnCount(4);
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const int column : {0, 1})
        m_table->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* copy = buttons->addButton("Copy as Co&mmand", QDialogButtonBox::ActionRole);
    copy->setToolTip("Copies a <code>meniscus run</code> command for the current settings.");

    auto* form = new QFormLayout;
    form->addRow("Compare &with", m_choice);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_summary, 1);
    footer->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addLayout(form);
    column->addWidget(m_table, 1);
    column->addLayout(footer);
    resize(760, 400);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        copyRunCommand(m_lab, m_library, m_choice->currentData().toString());
        m_summary->setText("Copied a command that runs the current settings.");
    });
    connect(m_choice, &QComboBox::currentIndexChanged, this, &CompareDialog::compare);
    connect(&lab, &Lab::knobsChanged, this, &CompareDialog::compare);
    connect(&lab, &Lab::sceneChanged, this, &CompareDialog::compare);
    connect(&lab, &Lab::presetReplaced, this, &CompareDialog::compare);
    connect(&library, &PresetLibrary::changed, this, [this] {
        if (isVisible())
            listPresets(m_choice->currentData().toString());
    });
}

void CompareDialog::showFor(const QString& source)
{
    show();
    listPresets(source);
    raise();
    activateWindow();
}

void CompareDialog::listPresets(const QString& chosen)
{
    const QSignalBlocker blocker(m_choice);
    m_entries = m_library.entries();
    m_entries.removeIf([](const PresetEntry& entry) { return !entry.preset.type; });
    std::stable_partition(m_entries.begin(), m_entries.end(), [this](const PresetEntry& entry) {
        return entry.preset.type == m_lab.preset().type;
    });
    m_choice->clear();
    for (const PresetEntry& entry : std::as_const(m_entries))
        m_choice->addItem(QString("%1 (%2, %3)")
                              .arg(entry.preset.name, entry.preset.type->label,
                                   entry.isBuiltIn ? "built in" : QFileInfo(entry.source).fileName()),
                          entry.source);
    m_choice->setCurrentIndex(std::max(0, m_choice->findData(chosen)));
    compare();
}

void CompareDialog::compare()
{
    if (!isVisible())
        return;
    m_table->clear();
    if (m_choice->currentIndex() < 0)
        return;
    const Preset& other = m_entries[m_choice->currentIndex()].preset;
    m_table->setHeaderLabels({"Setting", "Key", "Current", other.name});
    const QList<Difference> rows = differences(m_lab.preset(), other);
    const auto shown = [](const QString& value) { return value.isEmpty() ? "—" : value; };
    for (const Difference& row : rows) {
        auto* item = new QTreeWidgetItem(m_table, {row.label, row.key, shown(row.first), shown(row.second)});
        for (const int column : {0, 1})
            item->setSizeHint(column, fontMetrics().size(0, item->text(column)) + QSize(20, 8));
        for (const int column : {2, 3})
            item->setToolTip(column, "<p>" + item->text(column).toHtmlEscaped() + "</p>");
    }
    m_summary->setText(rows.isEmpty()
                           ? "The settings are the same."
                           : QString("%1 difference%2").arg(rows.size()).arg(rows.size() == 1 ? "" : "s"));
}

} // namespace meniscus::ui
