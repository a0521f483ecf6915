#include "ui/presets/preset_list.h"

#include "core/error.h"
#include "core/model/lab.h"
#include "core/preset/preset_file.h"
#include "ui/presets/preset_actions.h"

#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QShortcut>
#include <QToolButton>
#include <QVBoxLayout>

namespace meniscus::ui {
namespace {

constexpr int kSourceRole = Qt::UserRole;

QToolButton* buttonFor(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return button;
}

} // namespace

PresetList::PresetList(Lab& lab, PresetActions& actions)
    : m_lab(lab), m_actions(actions), m_list(new QListWidget), m_description(new QLabel)
{
    m_list->setAccessibleName("Presets");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_description->setTextFormat(Qt::PlainText);
    m_description->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_description->setWordWrap(true);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(buttonFor(actions.openAction()));
    buttons->addWidget(buttonFor(actions.saveAction()));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 2, 6);
    column->addWidget(m_list, 1);
    column->addWidget(m_description);
    column->addLayout(buttons);

    // Not itemActivated: on some desktops a click is one too, and would open the preset twice.
    connect(m_list, &QListWidget::itemClicked, this, &PresetList::openItem);
    auto* enter = new QShortcut(m_list);
    enter->setKeys({Qt::Key_Return, Qt::Key_Enter});
    enter->setContext(Qt::WidgetShortcut);
    connect(enter, &QShortcut::activated, this, [this] { openItem(m_list->currentItem()); });
    // Queued, as the list must not be rebuilt while it handles a click.
    connect(&lab, &Lab::presetReplaced, this, &PresetList::refresh, Qt::QueuedConnection);
    connect(&lab, &Lab::saved, this, &PresetList::refresh, Qt::QueuedConnection);
    refresh();
}

void PresetList::refresh()
{
    for (const QFileInfo& file : QDir(userPresetFolder()).entryInfoList({"*.json"}, QDir::Files))
        m_files.append(file.absoluteFilePath());
    m_files.append(m_lab.current().source);
    m_files.removeDuplicates();
    m_files.removeIf([](const QString& path) { return !QFileInfo::exists(path); });

    m_list->clear();
    addSection("Built in", builtInPresetNames());
    addSection("Yours", m_files);
    m_description->setText(m_lab.preset().description);
}

void PresetList::addSection(const QString& title, const QStringList& sources)
{
    if (sources.isEmpty())
        return;
    const auto addItem = [&](const QString& text) {
        auto* item = new QListWidgetItem(text, m_list);
        item->setSizeHint({0, fontMetrics().height() + 10});
        return item;
    };
    QListWidgetItem* heading = addItem(title);
    QFont bold = font();
    bold.setBold(true);
    heading->setFont(bold);
    heading->setForeground(palette().placeholderText());
    heading->setFlags(Qt::NoItemFlags);

    const Experiment& current = m_lab.current();
    for (const QString& source : sources) {
        QListWidgetItem* item = addItem(QFileInfo(source).fileName());
        item->setData(kSourceRole, source);
        try {
            const Preset preset = loadPreset(source, m_lab.types());
            item->setText(preset.name);
            item->setToolTip(QString("<p>%1</p><p><code>%2</code></p>")
                                 .arg(preset.description.toHtmlEscaped(), source.toHtmlEscaped()));
            const bool isCurrent = current.source.isEmpty()
                                       ? !m_list->currentItem() && preset.name == current.preset.name
                                       : source == current.source;
            if (isCurrent)
                m_list->setCurrentItem(item);
        } catch (const Error& error) {
            item->setForeground(palette().placeholderText());
            item->setToolTip("<p>" + error.message().toHtmlEscaped() + "</p>");
        }
    }
}

void PresetList::openItem(const QListWidgetItem* item)
{
    const QString source = item ? item->data(kSourceRole).toString() : QString();
    if (!source.isEmpty() && !m_actions.open(source))
        QMetaObject::invokeMethod(this, &PresetList::refresh,
                                  Qt::QueuedConnection); // marks the one that stays
}

} // namespace meniscus::ui
