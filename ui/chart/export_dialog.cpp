#include "ui/chart/export_dialog.h"

#include "core/error.h"
#include "core/files.h"
#include "ui/controls.h"

#include "ui/chart/figure_form.h"
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace meniscus::ui {
namespace {

constexpr QSize kPreviewSize(600, 380);
constexpr QSize kLeastMillimetres(50, 35);
constexpr QSize kMostMillimetres(500, 500);
constexpr int kLeastDpi = 72;
constexpr int kMostDpi = 600;
constexpr double kLeastPoints = 5;
constexpr double kMostPoints = 24;

QString suffixOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

FigureSize rememberedSize()
{
    const QSettings settings;
    const FigureSize usual;
    const QSize size = settings.value("figure/millimetres", usual.millimetres.toSize()).toSize();
    return {
        size.expandedTo(kLeastMillimetres).boundedTo(kMostMillimetres),
        std::clamp(settings.value("figure/dpi", usual.dotsPerInch).toInt(), kLeastDpi, kMostDpi),
        std::clamp(settings.value("figure/points", usual.fontPoints).toDouble(), kLeastPoints, kMostPoints)};
}

} // namespace

ExportDialog::ExportDialog(ChartExport what, QWidget* parent)
    : QDialog(parent),
      m_what(std::move(what)),
      m_path(new QLineEdit),
      m_width(new QSpinBox),
      m_height(new QSpinBox),
      m_resolution(new QSpinBox),
      m_font(new QDoubleSpinBox),
      m_preview(new QLabel),
      m_problem(new QLabel)
{
    setWindowTitle("Export Chart");
    m_preview->setAccessibleName("Preview");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setMinimumSize(kPreviewSize);
    m_problem->setTextFormat(Qt::PlainText);
    m_problem->setWordWrap(true);

    auto* form = new QFormLayout(this);
    auto* texts = new FigureForm(m_what.figure, m_edits);
    auto* top = new QHBoxLayout;
    top->addWidget(m_preview);
    top->addWidget(texts, 1);
    form->addRow(top);
    connect(texts, &FigureForm::changed, this, &ExportDialog::showPreview);
    addFileRow(*form);
    addSizeRow(*form);
    form->addRow(m_problem);
    m_problem->hide();

    auto* buttons = dialogButtons(*this, "&Export");
    form->addRow(buttons);
    connect(buttons->addButton("&Copy to Clipboard", QDialogButtonBox::ActionRole), &QPushButton::clicked,
            this, [this] { finish([this] { copyChart(m_edits.appliedTo(m_what.figure), figureSize()); }); });
    connect(buttons->addButton("&Reset Texts", QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            [this, texts] {
                m_edits.reset();
                texts->rebuild();
                showPreview();
            });
    showPreview();
    m_path->setFocus();
    m_path->selectAll();
}

void ExportDialog::copy(const ChartExport& what)
{
    copyChart(FigureEdits(what.fileStem).appliedTo(what.figure), rememberedSize());
}

void ExportDialog::addFileRow(QFormLayout& form)
{
    auto* format = new QComboBox;
    format->setAccessibleName("Format");
    format->addItem("SVG", "svg");
    format->addItem("PDF", "pdf");
    format->addItem("PNG", "png");
    format->addItem("CSV data", "csv");
    if (m_what.trace)
        format->addItem("Chrome trace", "json");
    connect(m_path, &QLineEdit::textChanged, this, [this, format] {
        format->setCurrentIndex(format->findData(suffixOf(path())));
        m_resolution->setEnabled(suffixOf(path()) == "png");
    });
    connect(format, &QComboBox::activated, this, [this, format] {
        const QFileInfo file(path());
        m_path->setText(
            file.dir().filePath(file.completeBaseName() + '.' + format->currentData().toString()));
    });

    QPushButton* browse = browseButton();
    connect(browse, &QPushButton::clicked, this, [this] {
        if (const QString chosen = QFileDialog::getSaveFileName(this, windowTitle(), path());
            !chosen.isEmpty())
            m_path->setText(m_mayReplace = chosen);
    });

    const QFileInfo last(QSettings().value("figure/path", QDir::current().filePath("chart.svg")).toString());
    m_path->setAccessibleName("File");
    const QString suffix = format->findData(suffixOf(last.filePath())) < 0 ? "svg" : last.suffix();
    m_path->setText(last.dir().filePath(m_what.fileStem + '.' + suffix));
    auto* row = new QHBoxLayout;
    row->addWidget(m_path, 1);
    row->addWidget(format);
    row->addWidget(browse);
    form.addRow("File", row);
}

void ExportDialog::addSizeRow(QFormLayout& form)
{
    auto* row = new QHBoxLayout;
    const auto add = [&](QSpinBox* box, const char* name, const char* unit, int least, int most,
                         double value) {
        box->setAccessibleName(name);
        box->setToolTip(name);
        box->setSuffix(unit);
        box->setRange(least, most);
        box->setValue(int(value));
        box->setKeyboardTracking(false);
        connect(box, &QSpinBox::valueChanged, this, &ExportDialog::showPreview);
        row->addWidget(box);
    };
    const auto [size, dpi, points] = rememberedSize();
    add(m_width, "Width", " mm", kLeastMillimetres.width(), kMostMillimetres.width(), size.width());
    row->addWidget(new QLabel("×"));
    add(m_height, "Height", " mm", kLeastMillimetres.height(), kMostMillimetres.height(), size.height());
    add(m_resolution, "Resolution of a PNG", " dpi", kLeastDpi, kMostDpi, dpi);
    for (const auto& [name, usual] :
         {std::pair("&One Column", QSize(85, 65)), {"&Two Columns", QSize(180, 90)}}) {
        auto* button = new QPushButton(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, usual] {
            m_width->setValue(usual.width());
            m_height->setValue(usual.height());
        });
        row->addWidget(button);
    }
    m_font->setAccessibleName("Font size");
    m_font->setSuffix(" pt");
    m_font->setDecimals(1);
    m_font->setRange(kLeastPoints, kMostPoints);
    m_font->setValue(points);
    m_font->setKeyboardTracking(false);
    connect(m_font, &QDoubleSpinBox::valueChanged, this, &ExportDialog::showPreview);
    row->addSpacing(12);
    row->addWidget(new QLabel("Font"));
    row->addWidget(m_font);
    row->addStretch();
    form.addRow("Size", row);
}

void ExportDialog::accept()
{
    const QString file = path();
    const QString suffix = suffixOf(file);
    if (QFileInfo(file).isFile() && file != m_mayReplace &&
        QMessageBox::question(this, windowTitle(), file + " exists. Replace it?") != QMessageBox::Yes)
        return;
    finish([&] {
        if (suffix == "json" && m_what.trace)
            writeFile(file, m_what.trace());
        else if (suffix == "csv")
            writeChart(m_what.wholeData ? m_what.wholeData() : m_what.figure, file);
        else
            writeChart(m_edits.appliedTo(m_what.figure), file, figureSize());
        QSettings().setValue("figure/path", file);
    });
}

FigureSize ExportDialog::figureSize() const
{
    return {QSize(m_width->value(), m_height->value()), m_resolution->value(), m_font->value()};
}

QString ExportDialog::path() const
{
    return typedPath(*m_path);
}

void ExportDialog::showPreview()
{
    const QSizeF inches = figureSize().millimetres / 25.4;
    const double dpi = inches.scaled(kPreviewSize, Qt::KeepAspectRatio).width() / inches.width();
    try {
        QImage image = chartImage(m_edits.appliedTo(m_what.figure),
                                  {figureSize().millimetres, int(dpi * devicePixelRatio()), m_font->value()});
        image.setDevicePixelRatio(devicePixelRatio());
        m_preview->setPixmap(QPixmap::fromImage(image));
        m_problem->hide();
    } catch (const Error& error) {
        showProblem(*m_problem, error.message());
        m_problem->show();
    }
}

void ExportDialog::finish(const std::function<void()>& action)
{
    try {
        action();
    } catch (const std::exception& exception) {
        showProblem(*m_problem, describe(exception));
        m_problem->show();
        m_path->setFocus();
        return;
    }
    QSettings settings;
    settings.setValue("figure/millimetres", figureSize().millimetres.toSize());
    settings.setValue("figure/dpi", figureSize().dotsPerInch);
    settings.setValue("figure/points", figureSize().fontPoints);
    m_edits.keep();
    QDialog::accept();
}

} // namespace meniscus::ui
