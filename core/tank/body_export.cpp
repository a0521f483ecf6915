#include "core/tank/body_export.h"

#include "core/export/vtk_file.h"
#include "core/tank/shape_surface.h"

namespace meniscus::tank {
namespace {

/// Round a sphere or a cylinder. Twice as many would make the files of a few hundred balls four times as
/// large.
constexpr int kExportedSides = 32;

void writeBodies(const QString& path, double seconds, const std::vector<Shape>& shapes,
                 const std::vector<std::vector<glm::dvec3>>& lines, const std::vector<qint32>& heldBodies)
{
    VtkSurfaces surfaces;
    for (const std::vector<glm::dvec3>& line : lines) {
        surfaces.points.insert(surfaces.points.end(), line.begin(), line.end());
        surfaces.lineEnds.push_back(qint32(surfaces.points.size()));
    }
    std::vector<qint32> bodyOfCell = heldBodies;
    for (qint32 body = 0; body < std::ssize(shapes); ++body) {
        const Shape& shape = shapes[body];
        const Mesh mesh = surfaceOf(shape, kExportedSides);
        for (const glm::uvec3& triangle : mesh.triangles)
            surfaces.triangles.push_back(triangle + unsigned(surfaces.points.size()));
        for (const glm::vec3& vertex : mesh.vertices)
            surfaces.points.emplace_back(shape.center + shape.turn * glm::dvec3(vertex));
        bodyOfCell.insert(bodyOfCell.end(), mesh.triangles.size(), body);
    }
    writeVtkSurfaces(
        path, seconds, surfaces,
        {vtkArray("body", [&](qint64 cell) { return bodyOfCell[cell]; }),
         vtkArray("line", [&](qint64 cell) { return qint32(cell < std::ssize(lines) ? cell : -1); })});
}

} // namespace

Capture captureBodies(const TankScene& scene, const SolidList& solids)
{
    constexpr qint64 kBytesPerTriangle =
        64; // with its share of the points, in the mesh and in the file's arrays
    const std::vector<Shape> shapes = solids.bodyShapes();
    qint64 triangles = 0;
    for (const Shape& shape : shapes)
        triangles += shape.mesh ? std::ssize(shape.mesh->triangles) : qint64(kExportedSides) * kExportedSides;
    std::vector<qint32> heldBodies;
    std::ranges::transform(scene.lines, std::back_inserter(heldBodies), &Line::body);
    return {triangles * kBytesPerTriangle,
            [shapes, lines = solids.linePaths(), heldBodies](const QString& path, double seconds) {
                writeBodies(path, seconds, shapes, lines, heldBodies);
            }};
}

} // namespace meniscus::tank
