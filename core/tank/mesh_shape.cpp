#include "core/tank/mesh_shape.h"

#include "core/error.h"
#include "core/mesh/distance_grid.h"
#include "core/tank/tank_setup.h"

namespace meniscus::tank {
namespace {

/// Calls `visit` with the label and the scene item of each mesh.
template <typename AnyScene, typename Visit>
void forEachMesh(AnyScene& scene, const Visit& visit)
{
    const auto visitList = [&](const char* list, auto& items) {
        for (size_t i = 0; i < items.size(); ++i)
            if (items[i].shape.mesh)
                visit(itemLabel(list, i, {}), items[i]);
    };
    visitList("liquid", scene.liquid);
    visitList("obstacles", scene.obstacles);
    visitList("bodies", scene.bodies);
    visitList("inflows", scene.inflows);
    visitList("drains", scene.drains);
}

double longestSide(const glm::dvec3& sides)
{
    return std::max({sides.x, sides.y, sides.z});
}

/// The part of a mesh that needs distances, in its own units. That is all of it, so that it can be moved,
/// unless it stands still and is so large that the part in the tank would lose detail.
Box regionToSample(const Shape& shape, bool moves, const Setup& setup)
{
    const glm::dvec3 samples = 4.0 * shape.halfSize / setup.settings.cellSize + 10.0;
    if (moves || samples.x * samples.y * samples.z <= DistanceGrid::kMaxSamples)
        return {shape.mesh->min, shape.mesh->max};
    Shape tank = boxShape({glm::dvec3(0), setup.extent()});
    tank.halfSize += 2 * setup.settings.cellSize;
    tank.center = (tank.center - shape.center) * shape.turn;
    tank.turn = glm::transpose(shape.turn);
    const Box around = bounds(tank);
    return {shape.meshCenter + around.min / shape.meshScale, shape.meshCenter + around.max / shape.meshScale};
}

QString sizeWarning(const Shape& shape, const Setup& setup)
{
    const double length = 2 * longestSide(shape.halfSize), tank = longestSide(setup.extent());
    const QString start = QString("the mesh is %1 m long, ").arg(length, 0, 'g', 3);
    if (length > 10 * tank)
        return start +
               QString("and the tank only %1 m. Check its \"scale\": a file in millimetres needs 0.001.")
                   .arg(tank);
    if (length < setup.settings.cellSize)
        return start + QString("less than a cell of %1 m. Check its \"scale\", or lower grid.cell_size.")
                           .arg(setup.settings.cellSize);
    return {};
}

} // namespace

Shape meshShape(const std::shared_ptr<const Mesh>& mesh, double scale, const glm::dvec3& offset)
{
    const glm::dvec3 middle = (mesh->min + mesh->max) / 2.0;
    return {.kind = Shape::Kind::Mesh,
            .center = scale * middle + offset,
            .halfSize = scale * (mesh->max - middle),
            .mesh = mesh,
            .meshCenter = middle,
            .meshScale = scale};
}

void Setup::sampleMeshes()
{
    forEachMesh(scene, [&]<typename Item>(const QString& label, Item& item) {
        bool moves = std::is_same_v<Item, FreeBody>;
        if constexpr (std::is_same_v<Item, Obstacle>)
            moves = item.moves();
        Shape& shape = item.shape;
        const Box region = regionToSample(shape, moves, *this);
        shape.distances = within(label, [&] {
            return distanceGrid(shape.mesh, settings.cellSize / shape.meshScale,
                                std::is_same_v<Item, Opening> ? ThinParts::Swell : ThinParts::Keep,
                                region.min, region.max);
        });
        if constexpr (std::is_same_v<Item, Obstacle> || std::is_same_v<Item, FreeBody>)
            shape.walls = shape.distances->walls;
    });
}

QStringList meshWarnings(const Setup& setup)
{
    QStringList warnings;
    forEachMesh(setup.scene, [&](const QString& label, const auto& item) {
        warnings += item.shape.mesh->assumptions;
        if (const QString warning = sizeWarning(item.shape, setup); !warning.isEmpty())
            warnings.append(label + ": " + warning);
    });
    warnings.removeDuplicates();
    return warnings;
}

} // namespace meniscus::tank
