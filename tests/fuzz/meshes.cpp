// STL and OBJ files, through their repair to the distances that the solver takes.
#include "core/mesh/distance_grid.h"
#include "core/mesh/mesh_formats.h"
#include "core/mesh/repair.h"
#include "tests/fuzz/reader.h"

namespace meniscus::fuzz {
namespace {

template <auto Count, auto Read>
void readMesh(const QByteArray& input)
{
    const std::string_view bytes(input.constData(), input.size());
    MeshCounts counts;
    Count(bytes, counts);
    Mesh mesh = Read(input);
    repair(mesh);
    require(std::isfinite(mesh.volume), "the volume is finite");
    const auto shared = std::make_shared<const Mesh>(std::move(mesh));
    const auto grid = distanceGrid(shared, glm::distance(shared->min, shared->max), ThinParts::Keep,
                                   shared->min, shared->max);
    require(std::ranges::none_of(grid->values, [](float value) { return std::isnan(value); }),
            "distances are numbers");
}

QByteArrayList stlSeeds()
{
    const glm::vec3 o(0), x(1, 0, 0), y(0, 2, 0), z(0, 0, 3);
    QByteArray text = "solid part\n";
    QByteArray binary = QByteArray(80, ' ').append(4).append(3, 0);
    for (const auto& corners : {std::array{o, y, x}, {o, x, z}, {o, z, y}, {x, y, z}}) {
        text += "facet normal 0 0 0\nouter loop\n";
        for (const glm::vec3& corner : corners)
            text += QString::asprintf("vertex %g %g %.1e\n", corner.x, corner.y, corner.z).toUtf8();
        text += "endloop\nendfacet\n";
        binary.append(12, 0).append(reinterpret_cast<const char*>(corners.data()), 36).append(2, 0);
    }
    return {text + "endsolid part\n", binary};
}

QByteArrayList objSeeds()
{
    const QByteArray faces = "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n";
    return {"o part\nv 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\n" + faces +
                "v 1 1 1\nv 1 2 1\nv 2 1 1\nv 1 1 2e0\n" + faces,
            "mtllib a.mtl\r\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0 # L\nvt 0 0\nvn 0 0 "
            "1\nusemtl a\n"
            "f 1/1/1 2//1 3/1 \\\n4 5 6"};
}

} // namespace

Reader stlReader()
{
    return {readMesh<countStl, readStl>, stlSeeds};
}

Reader objReader()
{
    return {readMesh<countObj, readObj>, objSeeds};
}

} // namespace meniscus::fuzz
