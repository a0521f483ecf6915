#include "ui/scene/mesh_import.h"

#include "core/error.h"
#include "core/text.h"
#include "ui/controls.h"
#include "ui/theme.h"
#include "ui/waiting.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMessageBox>
#include <QSettings>

namespace meniscus::ui {
namespace {

/// Of the room's tightest side, which leaves the water a way round.
constexpr double kFittedShare = 0.7;

QString sidesText(const glm::dvec3& sides)
{
    return QString("%1 × %2 × %3").arg(sides.x, 0, 'g', 4).arg(sides.y, 0, 'g', 4).arg(sides.z, 0, 'g', 4);
}

QLabel* plainLabel(const QString& text, bool wraps = false)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(wraps);
    return label;
}

UpAxis likelyUpAxis(const QString& path)
{
    return path.endsWith(".stl", Qt::CaseInsensitive) ? UpAxis::Z : UpAxis::Y;
}

/// Afterwards, loadMesh() remembers it.
bool waitForMesh(QWidget& parent, const QString& path, UpAxis up)
{
    return waitForWork(parent, "Reading " + QFileInfo(path).fileName() + "…",
                       [path, up] { loadMesh(path, up); });
}

} // namespace

MeshImportDialog::MeshImportDialog(QWidget* parent, const QString& path, const glm::dvec3& roomSize)
    : QDialog(parent),
      m_path(path),
      m_room(roomSize),
      m_unit(new QComboBox),
      m_up(new QComboBox),
      m_size(plainLabel({})),
      m_fit(plainLabel({}))
{
    // With the axis that the scene is likely to ask for, so that a large file is read only once.
    const bool isZUp = likelyUpAxis(path) == UpAxis::Z;
    const std::shared_ptr<const Mesh> mesh = loadMesh(path, likelyUpAxis(path));
    m_min = isZUp ? glm::dvec3(mesh->min.x, -mesh->max.z, mesh->min.y) : mesh->min;
    m_max = isZUp ? glm::dvec3(mesh->max.x, -mesh->min.z, mesh->max.y) : mesh->max;

    setWindowTitle("Import " + QFileInfo(path).fileName());
    m_unit->setAccessibleName("Unit");
    for (const auto& [name, metres] : {std::pair("Metres", 1.0),
                                       {"Centimetres", 0.01},
                                       {"Millimetres", 0.001},
                                       {"Inches", 0.0254},
                                       {"Feet", 0.3048}})
        m_unit->addItem(name, metres);
    m_unit->insertSeparator(m_unit->count());
    m_unit->addItem("Fit to tank");
    m_up->setAccessibleName("Up axis");
    m_up->addItem("Y, as in most OBJ files", "y");
    m_up->addItem("Z, as in most CAD programs", "z");
    m_up->setCurrentIndex(isZUp ? 1 : 0);
    mute(*m_fit);

    auto* form = new QFormLayout(this);
    form->setHorizontalSpacing(16);
    form->setVerticalSpacing(10);
    form->addRow("In the file", plainLabel(QString("%1 units, %2 triangles")
                                               .arg(sidesText(m_max - m_min),
                                                    groupedNumber(double(mesh->triangles.size())))));
    form->addRow("&Unit", m_unit);
    form->addRow("Up &axis", m_up);
    form->addRow("In the tank", m_size);
    form->addRow(QString(), m_fit);
    const QString assumed = mesh->assumptions.join("\n\n");
    form->addRow(
        plainLabel(assumed.isEmpty() ? "It is one watertight part, and needed no repair." : assumed, true));
    form->addRow(dialogButtons(*this, "Import"));
    chooseLikelyUnit();
    showSize();
    for (QComboBox* choice : {m_unit, m_up})
        connect(choice, &QComboBox::currentIndexChanged, this, &MeshImportDialog::showSize);
    const int width = form->totalMinimumSize().width() + 8 * fontMetrics().averageCharWidth();
    resize(width, form->totalHeightForWidth(width));
}

Values MeshImportDialog::values() const
{
    const glm::dvec3 middle = (m_min + m_max) / 2.0;
    const glm::dvec3 foot = m_up->currentData() == "z" ? glm::dvec3(middle.x, m_min.z, -middle.y)
                                                       : glm::dvec3(middle.x, m_min.y, middle.z);
    const glm::dvec3 offset = m_room * glm::dvec3(0.5, 0, 0.5) - scale() * foot;
    return {{"file", m_path},
            {"scale", scale()},
            {"offset",
             QList{roundedToDigits(offset.x, 7), roundedToDigits(offset.y, 7), roundedToDigits(offset.z, 7)}},
            {"up", m_up->currentData().toString()}};
}

glm::dvec3 MeshImportDialog::sizeInFile() const
{
    const glm::dvec3 size = m_max - m_min;
    return m_up->currentData() == "z" ? glm::dvec3(size.x, size.z, size.y) : size;
}

double MeshImportDialog::scale() const
{
    if (m_unit->currentData().isValid())
        return m_unit->currentData().toDouble();
    const glm::dvec3 shares = sizeInFile() / m_room;
    return roundedToDigits(kFittedShare / std::max({shares.x, shares.y, shares.z}), 3);
}

bool MeshImportDialog::fitsRoom() const
{
    return glm::all(glm::lessThanEqual(scale() * sizeInFile(), 1.001 * m_room));
}

void MeshImportDialog::chooseLikelyUnit()
{
    // Metres or millimetres, if the mesh then fits and is no speck. Other units would be a guess.
    for (const double metres : {1.0, 0.001}) {
        m_unit->setCurrentIndex(m_unit->findData(metres));
        if (fitsRoom() && metres * glm::length(sizeInFile()) > glm::length(m_room) / 20)
            return;
    }
    m_unit->setCurrentIndex(m_unit->count() - 1);
}

void MeshImportDialog::showSize()
{
    m_size->setText(sidesText(scale() * sizeInFile()) + " m (length × height × width)");
    m_fit->setText(QString(fitsRoom() ? "It fits the tank of %1 m." : "It reaches outside the tank of %1 m.")
                       .arg(sidesText(m_room)));
}

std::optional<Values> askForMesh(QWidget& parent, const glm::dvec3& roomSize)
{
    QSettings settings;
    const QString path =
        QFileDialog::getOpenFileName(&parent, "Import Mesh", settings.value("meshFolder").toString(),
                                     "Meshes (*.obj *.stl *.OBJ *.STL);;All files (*)");
    if (path.isEmpty())
        return std::nullopt;
    settings.setValue("meshFolder", QFileInfo(path).absolutePath());
    try {
        if (!waitForMesh(parent, path, likelyUpAxis(path)))
            return std::nullopt;
        MeshImportDialog dialog(&parent, path, roomSize);
        if (dialog.exec() == QDialog::Accepted &&
            waitForMesh(parent, path, toText(dialog.values()["up"]) == "z" ? UpAxis::Z : UpAxis::Y))
            return dialog.values();
    } catch (const std::exception& exception) {
        QMessageBox::warning(&parent, "Import Mesh", describe(exception));
    }
    return std::nullopt;
}

} // namespace meniscus::ui
