#include "ui/chart/export_dialog.h"

#include "core/error.h"
#include "core/files.h"
#include "ui/controls.h"

#include <QComboBox>
#include <QDialogButtonBox>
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

constexpr QSize kPreviewSize(600, 300);
constexpr QSize kLeastMillimetres(80, 50);
constexpr QSize kMostMillimetres(500, 500);
constexpr int kLeastDpi = 72;
constexpr int kMostDpi = 600;

QString suffixOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

} // namespace

ExportDialog::ExportDialog(ChartExport what, QWidget* parent)
    : QDialog(parent),
      m_what(std::move(what)),
      m_path(new QLineEdit),
      m_width(new QSpinBox),
      m_height(new QSpinBox),
      m_resolution(new QSpinBox),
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
    form->addRow(m_preview);
    addFileRow(*form);
    addSizeRow(*form);
    form->addRow(m_problem);
    m_problem->hide();

    auto* buttons = dialogButtons(*this, "&Export");
    form->addRow(buttons);
    connect(buttons->addButton("&Copy to Clipboard", QDialogButtonBox::ActionRole), &QPushButton::clicked,
            this, [this] { finish([this] { copyChart(m_what.figure, figureSize()); }); });
    showPreview();
    m_path->setFocus();
    m_path->selectAll();
}

FigureSize ExportDialog::rememberedSize()
{
    const QSettings settings;
    const FigureSize usual;
    const QSize size = settings.value("figure/millimetres", usual.millimetres.toSize()).toSize();
    return {size.expandedTo(kLeastMillimetres).boundedTo(kMostMillimetres),
            std::clamp(settings.value("figure/dpi", usual.dotsPerInch).toInt(), kLeastDpi, kMostDpi)};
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
    m_path->setText(last.dir().filePath(m_what.fileStem + '.' + last.suffix()));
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
    const auto [size, dpi] = rememberedSize();
    add(m_width, "Width", " mm", kLeastMillimetres.width(), kMostMillimetres.width(), size.width());
    row->addWidget(new QLabel("×"));
    add(m_height, "Height", " mm", kLeastMillimetres.height(), kMostMillimetres.height(), size.height());
    add(m_resolution, "Resolution of a PNG", " dpi", kLeastDpi, kMostDpi, dpi);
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
        else
            writeChart(suffix == "csv" && m_what.wholeData ? m_what.wholeData() : m_what.figure, file,
                       figureSize());
        QSettings().setValue("figure/path", file);
    });
}

FigureSize ExportDialog::figureSize() const
{
    return {QSize(m_width->value(), m_height->value()), m_resolution->value()};
}

QString ExportDialog::path() const
{
    return typedPath(*m_path);
}

void ExportDialog::showPreview()
{
    const QSizeF inches = figureSize().millimetres / 25.4;
    const double dpi = inches.scaled(kPreviewSize, Qt::KeepAspectRatio).width() / inches.width();
    QImage image = chartImage(m_what.figure, {figureSize().millimetres, int(dpi * devicePixelRatio())});
    image.setDevicePixelRatio(devicePixelRatio());
    m_preview->setPixmap(QPixmap::fromImage(image));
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
    QDialog::accept();
}

} // namespace meniscus::ui
