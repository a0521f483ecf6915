#include "ui/study/study_dialog.h"

#include "core/error.h"
#include "core/model/preset_keys.h"
#include "core/preset/preset_file.h"
#include "core/text.h"
#include "ui/controls.h"
#include "ui/inspector/number_field.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QToolButton>

#include <cmath>

namespace meniscus::ui {
namespace {

constexpr auto kStudiesFolderKey = "study/folder";

QString freshStudyFolder(const QString& parent, const Preset& preset)
{
    const QString stem = QDir(parent).absoluteFilePath(fileStemFor(preset.name) + "-study");
    QString path = stem;
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = stem + '-' + QString::number(number);
    return QDir::toNativeSeparators(path);
}

/// As --vary takes them, with the paths of files made absolute.
QString valuesText(const QList<Value>& values)
{
    QStringList texts;
    for (const Value& value : values)
        texts.append(std::holds_alternative<QString>(value) ? toText(value).replace(',', "\\,")
                                                            : toText(value));
    return texts.join(',');
}

/// Every value of a knob that has few, and else the present one to go on from.
QString suggestedValues(const Preset& preset, const Knob& knob)
{
    if (knob.type == Knob::Type::Flag)
        return "false, true";
    return knob.type == Knob::Type::Choice ? knob.choices.join(", ")
                                           : valuesText({valueAt(preset, knob.key)});
}

} // namespace

StudyDialog::StudyDialog(const Preset& preset, const StudyRequest& earlier, QWidget* parent)
    : QDialog(parent),
      m_preset(preset),
      m_keys(variableKeys(preset)),
      m_rowLayout(new QVBoxLayout),
      m_add(new QPushButton(themedIcon("add"), "&Add a Knob")),
      m_seconds(new NumberField(false)),
      m_from(new NumberField(false)),
      m_jobs(new QSpinBox),
      m_folder(new QLineEdit),
      m_verdict(new QLabel)
{
    setWindowTitle("New Study of " + preset.name);
    auto* hint = new QLabel("A list, as in 0.04, 0.02, 0.01, or a range, as in 0.5:1:6 or 0.01:0.04:3:log");
    mute(*hint);
    m_add->setAutoDefault(false);
    m_seconds->setAccessibleName("Simulated time");
    m_seconds->setNumber(earlier.seconds);
    m_from->setAccessibleName("Statistics from");
    m_from->setNumber(earlier.from);
    m_from->setToolTip("The statistics and the responses to waves leave out the time before this.");
    m_jobs->setRange(1, 64);
    m_jobs->setValue(earlier.jobs);
    m_jobs->setToolTip("Cases that run together share the machine's GPUs, which spoils their timings.");
    m_verdict->setObjectName("verdict");
    m_verdict->setTextFormat(Qt::PlainText);
    m_verdict->setWordWrap(true);
    m_verdict->setAlignment(Qt::AlignTop);
    m_verdict->setMinimumHeight(3 * fontMetrics().lineSpacing());
    for (QWidget* field : QWidgetList{m_seconds, m_from, m_jobs})
        field->setFixedWidth(6 * fontMetrics().height());

    auto* below = new QHBoxLayout;
    below->addWidget(m_add);
    below->addWidget(hint, 1, Qt::AlignRight);
    auto* form = new QFormLayout(this);
    form->addRow(m_rowLayout);
    form->addRow(below);
    form->addItem(new QSpacerItem(0, fontMetrics().height() / 2));
    form->addRow("Simulated &time (s)", m_seconds);
    form->addRow("Statistics f&rom (s)", m_from);
    form->addRow("Cases at &once", m_jobs);
    addFolderRow(*form);
    form->addRow(m_verdict);
    QDialogButtonBox* buttons = dialogButtons(*this, "&Start");
    m_start = buttons->buttons().constFirst();
    form->addRow(buttons);

    connect(m_add, &QPushButton::clicked, this, &StudyDialog::addUnusedKnob);
    connect(m_seconds, &QLineEdit::textChanged, this, &StudyDialog::showVerdict);
    connect(m_from, &QLineEdit::textChanged, this, &StudyDialog::showVerdict);
    connect(m_folder, &QLineEdit::textChanged, this, &StudyDialog::showVerdict);
    for (const QString& text : earlier.variations)
        for (const Knob& knob : m_keys)
            if (text.startsWith(knob.key + '='))
                addRow(knob.key, text.mid(knob.key.size() + 1));
    if (m_rows.empty())
        addUnusedKnob();
}

StudyRequest StudyDialog::typedRequest() const
{
    StudyRequest request{typedPath(*m_folder), {}, 0, m_jobs->value()};
    const std::vector<Variation> varied = variations();
    if (varied.empty())
        throw badInput("Add a knob to vary.");
    caseCount(varied);
    for (size_t i = 0; i < varied.size(); ++i) {
        const bool isFile = varied[i].knob.type == Knob::Type::File;
        request.variations.append(varied[i].knob.key + '=' +
                                  (isFile ? valuesText(varied[i].values) : m_rows[i].values->text()));
    }
    const Value seconds = m_seconds->value();
    request.seconds = std::holds_alternative<double>(seconds) ? std::get<double>(seconds) : 0;
    if (request.seconds <= 0 || !std::isfinite(request.seconds))
        throw badInput("Simulated time: give a number of seconds above 0.");
    const Value from = m_from->value();
    request.from = std::holds_alternative<double>(from) ? std::get<double>(from) : -1;
    if (request.from < 0 || request.from > request.seconds)
        throw badInput("Statistics from: give a number of seconds from 0 to the simulated time.");
    if (request.folder.isEmpty() || (QFileInfo::exists(request.folder) && !QDir(request.folder).isEmpty()))
        throw badInput("Folder: choose a new or empty one, so that nothing is overwritten.");
    return request;
}

void StudyDialog::accept()
{
    try {
        const StudyRequest wanted = typedRequest();
        // Not while typing, as this reads meshes.
        const std::vector<Variation> varied = variations();
        checkCases(sweepCases(m_preset, varied), varied);
        wanted.save(m_preset);
        QSettings().setValue(kStudiesFolderKey, QFileInfo(wanted.folder).path());
        m_accepted = wanted;
        QDialog::accept();
    } catch (const std::exception& exception) {
        showProblem(*m_verdict, describe(exception));
    }
}

void StudyDialog::addRow(const QString& key, const QString& values)
{
    const Row row{new QWidget, new QComboBox, new QLineEdit(values)};
    row.key->setAccessibleName("Knob");
    row.key->setMaxVisibleItems(24);
    row.key->setStyleSheet("combobox-popup: 0"); // else the list is as high as the screen
    for (const Knob& knob : m_keys)
        row.key->addItem(knob.label + (knob.unit.isEmpty() ? "" : " (" + knob.unit + ')') + " — " + knob.key,
                         knob.key);
    row.key->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    row.key->setMinimumContentsLength(30);
    row.key->setCurrentIndex(row.key->findData(key));
    row.values->setAccessibleName("Values");
    row.values->setMinimumWidth(16 * fontMetrics().height());
    auto* remove = new QToolButton;
    remove->setIcon(themedIcon("remove"));
    remove->setAutoRaise(true);
    remove->setAccessibleName("Remove this knob");
    remove->setToolTip(remove->accessibleName());

    auto* line = new QHBoxLayout(row.widget);
    line->setContentsMargins({});
    line->addWidget(row.key, 1);
    line->addWidget(row.values, 1);
    line->addWidget(remove);
    m_rowLayout->addWidget(row.widget);
    m_rows.push_back(row);
    setTabOrder({m_add->previousInFocusChain(), row.key, row.values, remove, m_add});

    connect(row.key, &QComboBox::currentIndexChanged, this, [this, row](int index) {
        row.values->setText(suggestedValues(m_preset, m_keys[index]));
        describeKnob(row);
        showVerdict();
    });
    connect(row.values, &QLineEdit::textChanged, this, &StudyDialog::showVerdict);
    connect(remove, &QToolButton::clicked, this, [this, row] {
        std::erase_if(m_rows, [&](const Row& other) { return other.widget == row.widget; });
        row.widget->deleteLater();
        showVerdict();
    });
    describeKnob(row);
    row.values->setFocus();
    showVerdict();
}

void StudyDialog::addUnusedKnob()
{
    const auto rank = [this](const Knob& knob) {
        const auto isThis = [&](const Row& row) { return row.key->currentData() == knob.key; };
        return std::pair(std::ranges::any_of(m_rows, isThis), knob.type != Knob::Type::Number);
    };
    if (const auto knob = std::ranges::min_element(m_keys, {}, rank); knob != m_keys.end())
        addRow(knob->key, suggestedValues(m_preset, *knob));
}

void StudyDialog::addFolderRow(QFormLayout& form)
{
    m_folder->setAccessibleName("Folder");
    m_folder->setText(freshStudyFolder(QSettings().value(kStudiesFolderKey, ".").toString(), m_preset));
    QPushButton* browse = browseButton();
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getExistingDirectory(this, "Folder for the Study",
                                                                 QFileInfo(m_folder->text()).path());
        if (!chosen.isEmpty())
            m_folder->setText(QDir(chosen).isEmpty() ? QDir::toNativeSeparators(chosen)
                                                     : freshStudyFolder(chosen, m_preset));
    });
    auto* line = new QHBoxLayout;
    line->addWidget(m_folder, 1);
    line->addWidget(browse);
    auto* label = new QLabel("&Folder");
    label->setBuddy(m_folder);
    form.addRow(label, line);
}

void StudyDialog::describeKnob(const Row& row) const
{
    const Knob& knob = m_keys[row.key->currentIndex()];
    row.key->setToolTip("<p>" + knob.help.toHtmlEscaped());
    row.values->setToolTip("<p>Each value is " + knob.expectation().toHtmlEscaped() + '.');
}

std::vector<Variation> StudyDialog::variations() const
{
    std::vector<Variation> varied;
    varied.reserve(m_rows.size());
    for (const Row& row : m_rows)
        varied.push_back(
            parseVariation(m_preset, row.key->currentData().toString() + '=' + row.values->text()));
    return varied;
}

void StudyDialog::showVerdict()
{
    try {
        const double seconds = typedRequest().seconds;
        const std::vector<Variation> varied = variations();
        QStringList counts;
        for (const Variation& variation : varied)
            counts.append(QString::number(variation.values.size()));
        const qsizetype cases = caseCount(varied);
        showNote(*m_verdict,
                 QString("%1%2 %3 of %4 s, from the settings as they are now.")
                     .arg(counts.size() > 1 ? counts.join(" × ") + " = " : "", groupedNumber(double(cases)),
                          cases == 1 ? "case" : "cases", exactNumber(seconds)));
        m_start->setEnabled(true);
    } catch (const Error& error) {
        showProblem(*m_verdict, error.message());
        m_start->setEnabled(false);
    }
}

} // namespace meniscus::ui
