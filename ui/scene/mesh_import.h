// The dialog that sizes and places a mesh file as it joins a scene.
#pragma once

#include "core/mesh/mesh.h"
#include "core/model/knob.h"

#include <QDialog>

#include <optional>

class QComboBox;
class QLabel;

namespace meniscus::ui {

class MeshImportDialog : public QDialog
{
    Q_OBJECT

public:
    /// The room spans from the origin to `roomSize`, in metres. Throws if the file holds no mesh.
    MeshImportDialog(QWidget* parent, const QString& path, const glm::dvec3& roomSize);

    /// The fields file, scale, offset and up, which stand the mesh on the middle of the floor.
    Values values() const;

private:
    glm::dvec3 sizeInFile() const;
    double scale() const;
    bool fitsRoom() const;
    void chooseLikelyUnit();
    void showSize();

    QString m_path;
    glm::dvec3 m_room;
    glm::dvec3 m_min{}; ///< along the file's own axes
    glm::dvec3 m_max{};
    QComboBox* m_unit;
    QComboBox* m_up;
    QLabel* m_size;
    QLabel* m_fit;
};

/// Asks for a file, then shows the dialog. Nothing if the user cancels.
std::optional<Values> askForMesh(QWidget& parent, const glm::dvec3& roomSize);

} // namespace meniscus::ui
