#include "ui/signals/overlay_dialog.h"

#include "core/error.h"
#include "core/table/column_meaning.h"
#include "core/text.h"
#include "ui/chart/chart_view.h"
#include "ui/controls.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace meniscus::ui {
namespace {

constexpr qsizetype kMostDoubts = 6;
constexpr auto kLastMeasuredFile = "overlay/path";

double typedFactor(const QLineEdit& field)
{
    if (const std::optional<double> number = typedNumber(field.text()))
        return *number;
    throw badInput(field.accessibleName() + ": " +
                   (isAmbiguousNumber(field.text()) ? questionAbout(field.text())
                                                    : "type a number, such as 0.001 or 1000."));
}

} // namespace

OverlayDialog::OverlayDialog(Chart chart, const std::optional<Overlay>& overlay, QWidget* parent)
    : QDialog(parent),
      m_chart(std::move(chart)),
      m_preview(new ChartView("Preview")),
      m_path(new QLineEdit),
      m_notes(new QLabel)
{
    setWindowTitle("Measured Data for " + m_chart.title);
    m_preview->setMinimumSize(640, 240);
    m_notes->setAccessibleName("Notes");
    m_notes->setTextFormat(Qt::PlainText);
    m_notes->setWordWrap(true);
    m_notes->setAlignment(Qt::AlignTop);
    m_notes->setMinimumHeight(4 * fontMetrics().lineSpacing());

    auto* column = new QVBoxLayout(this);
    auto* grid = new QGridLayout;
    column->addWidget(m_preview, 1);
    column->addLayout(grid);
    column->addWidget(m_notes);
    addFileRow(*grid);
    m_rows = {addAxisRow(*grid, "Time", m_chart.x.unit), addAxisRow(*grid, "Value", m_chart.y.unit)};
    grid->setColumnStretch(1, 1);

    auto* buttons = dialogButtons(*this, "OK");
    column->addWidget(buttons);
    if (overlay) {
        connect(buttons->addButton("&Remove", QDialogButtonBox::DestructiveRole), &QPushButton::clicked, this,
                [this] {
                    m_overlay.reset();
                    QDialog::accept();
                });
        m_path->setText(m_loadedPath = overlay->path());
        m_table = overlay->table();
    }
    listColumns();
    for (size_t i = 0; overlay && i < m_rows.size(); ++i)
        m_rows[i].show(overlay->axes()[i]);
    showResult();
    m_path->setFocus();
}

void OverlayDialog::addFileRow(QGridLayout& grid)
{
    QPushButton* browse = browseButton();
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString start = m_table ? m_loadedPath : QSettings().value(kLastMeasuredFile).toString();
        const QString chosen = QFileDialog::getOpenFileName(
            this, windowTitle(), start, "Tables (*.csv *.tsv *.txt *.dat);;All files (*)");
        if (chosen.isEmpty())
            return;
        m_path->setText(chosen);
        load();
    });
    m_path->setAccessibleName("File");
    m_path->setPlaceholderText("A CSV file with a column of times");
    connect(m_path, &QLineEdit::editingFinished, this, [this] {
        // Return and OK go on to accept(), which must see that the file is new.
        if (!m_path->hasFocus() && !findChild<QDialogButtonBox*>()->isAncestorOf(focusWidget()) &&
            m_path->isModified())
            load();
    });
    auto* row = new QHBoxLayout;
    row->addWidget(m_path, 1);
    row->addWidget(browse);
    grid.addWidget(new QLabel("File"), 0, 0);
    grid.addLayout(row, 0, 1, 1, 6);
}

OverlayDialog::AxisRow OverlayDialog::addAxisRow(QGridLayout& grid, const QString& name, const QString& unit)
{
    const AxisRow row{new QComboBox, new QLineEdit, new QLineEdit, unit};
    row.column->setAccessibleName(name + " column");
    row.column->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    row.scale->setAccessibleName(name + " scale");
    row.shift->setAccessibleName(name + " shift");
    row.column->setPlaceholderText("Choose a column");
    connect(row.column, &QComboBox::activated, this, [this, row](int column) {
        takeColumn(row, size_t(column));
        showResult();
    });
    for (QLineEdit* field : {row.scale, row.shift}) {
        field->setFixedWidth(fontMetrics().horizontalAdvance("-0.00000000"));
        connect(field, &QLineEdit::textEdited, this, &OverlayDialog::showResult);
    }
    const int line = grid.rowCount();
    const std::array<QWidget*, 7> widgets{new QLabel(name),      row.column, new QLabel("× scale"), row.scale,
                                          new QLabel("+ shift"), row.shift,  new QLabel(unit)};
    for (int place = 0; QWidget* widget : widgets)
        grid.addWidget(widget, line, place++);
    return row;
}

void OverlayDialog::accept()
{
    // A file that was only typed has not been seen yet, and neither have the doubts about it.
    if (m_path->isModified() || !m_table) {
        load();
    } else if (m_overlay) {
        QSettings().setValue(kLastMeasuredFile, m_loadedPath);
        QDialog::accept();
    }
}

void OverlayDialog::load()
{
    m_path->setModified(false);
    m_loadedPath = typedPath(*m_path);
    m_table.reset();
    m_loadProblem.clear();
    try {
        if (!m_loadedPath.isEmpty())
            m_table = std::make_shared<MeasuredTable>(readMeasuredTable(m_loadedPath));
    } catch (const std::exception& exception) {
        m_loadProblem = describe(exception);
    }
    listColumns();
    if (m_table) {
        if (const auto time = timeColumnOf(*m_table))
            takeColumn(m_rows[0], *time);
        if (const auto value = valueColumnOf(*m_table, m_chart.y.column))
            takeColumn(m_rows[1], *value);
    }
    showResult();
}

void OverlayDialog::listColumns()
{
    QStringList names;
    if (m_table)
        for (const MeasuredTable::Column& column : m_table->columns)
            names.append(Chart::Axis{column.name, column.unit}.title());
    for (const AxisRow& row : m_rows) {
        row.column->clear();
        row.column->addItems(names);
        row.show({});
        row.column->setCurrentIndex(-1);
        for (QWidget* widget : std::array<QWidget*, 3>{row.column, row.scale, row.shift})
            widget->setEnabled(m_table != nullptr);
    }
}

/// A scale that the user has typed stays, unless the column names its unit.
void OverlayDialog::takeColumn(const AxisRow& row, size_t column)
{
    row.column->setCurrentIndex(int(column));
    const std::optional<double> factor = unitFactor(unitOf(m_table->columns[column]), row.unit);
    if (factor || !row.scale->isModified())
        row.scale->setText(exactNumber(factor.value_or(1)));
}

void OverlayDialog::AxisRow::show(const Overlay::Axis& axis) const
{
    column->setCurrentIndex(int(axis.column));
    scale->setText(exactNumber(axis.scale));
    shift->setText(exactNumber(axis.shift));
}

Overlay::Axes OverlayDialog::typedAxes() const
{
    Overlay::Axes axes;
    std::ranges::transform(m_rows, axes.begin(), [](const AxisRow& row) {
        return Overlay::Axis{size_t(row.column->currentIndex()), typedFactor(*row.scale),
                             typedFactor(*row.shift)};
    });
    return axes;
}

void OverlayDialog::showResult()
{
    m_overlay.reset();
    if (!m_table) {
        m_preview->setChart(m_chart);
        if (m_loadProblem.isEmpty())
            showNote(*m_notes, "Choose a file of measurements to lay over this chart.");
        else
            showProblem(*m_notes, m_loadProblem);
        return;
    }
    const auto open =
        std::ranges::find(m_rows, -1, [](const AxisRow& row) { return row.column->currentIndex(); });
    if (open != m_rows.end()) {
        m_preview->setChart(m_chart);
        showNote(*m_notes,
                 QString("%1\nWhich column holds the %2? The file leaves that open, so choose it above.")
                     .arg(m_table->reading, open == m_rows.begin() ? "times" : "values"));
        return;
    }
    try {
        const Overlay& overlay = m_overlay.emplace(m_loadedPath, m_table, typedAxes());
        m_preview->setChart(overlay.over(m_chart));
        const QStringList doubts = overlay.doubts(m_chart);
        QString notes = m_table->reading;
        for (const QString& doubt : doubts.mid(0, kMostDoubts))
            notes += "\n⚠ " + doubt;
        if (doubts.size() > kMostDoubts)
            notes += QString("\n… and %1 more.").arg(doubts.size() - kMostDoubts);
        showNote(*m_notes, notes);
    } catch (const std::exception& exception) {
        showProblem(*m_notes, describe(exception));
    }
}

} // namespace meniscus::ui
