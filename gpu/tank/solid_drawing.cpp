#include "gpu/tank/solid_drawing.h"

#include "core/mesh/mesh.h"
#include "shaders/tank/draw/solid.h"

#include <glm/ext/matrix_transform.hpp>

#include <numbers>

namespace meniscus::tank {
namespace {

/// Turns a profile of radii and heights about y.
Mesh revolved(const std::vector<glm::vec2>& profile, unsigned sides)
{
    Mesh mesh;
    for (unsigned ring = 0; ring < profile.size(); ++ring) {
        for (unsigned side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * (float(side) + 0.5f) / float(sides);
            mesh.vertices.emplace_back(profile[ring].x * std::cos(angle), profile[ring].y,
                                       profile[ring].x * std::sin(angle));
            const unsigned here = ring * sides + side;
            const unsigned next = ring * sides + (side + 1) % sides;
            if (ring > 0) {
                mesh.triangles.emplace_back(here - sides, here, next);
                mesh.triangles.emplace_back(here - sides, next, next - sides);
            }
        }
    }
    return mesh;
}

/// It spans from -1 to 1.
Mesh unitMesh(Shape::Kind kind)
{
    constexpr unsigned kRoundSides = 40;
    if (kind != Shape::Kind::Sphere) {
        const bool isBox = kind == Shape::Kind::Box;
        const float radius = isBox ? std::numbers::sqrt2_v<float> : 1;
        return revolved({{0, -1}, {radius, -1}, {radius, 1}, {0, 1}}, isBox ? 4 : kRoundSides);
    }
    std::vector<glm::vec2> arc;
    for (unsigned i = 0; i <= kRoundSides / 2; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * float(i) / kRoundSides;
        arc.emplace_back(std::sin(angle), -std::cos(angle));
    }
    return revolved(arc, kRoundSides);
}

SolidInstance instanceOf(const SolidDrawing::Solid& solid, double cellSize)
{
    const Shape& shape = solid.shape;
    glm::dmat4 placed = glm::translate(glm::dmat4(1), shape.center / cellSize) * glm::dmat4(shape.turn);
    placed = shape.mesh ? glm::translate(glm::scale(placed, glm::dvec3(shape.meshScale / cellSize)),
                                         -shape.meshCenter)
                        : glm::scale(placed, shape.halfSize / cellSize);
    const vec4 curved = shape.kind == Shape::Kind::Sphere     ? vec4(1, 1, 1, 0)
                        : shape.kind == Shape::Kind::Cylinder ? vec4(1, 0, 1, 0)
                                                              : vec4(0);
    return {mat4(placed), vec4(solid.color.components(), 1), curved};
}

} // namespace

SolidDrawing::SolidDrawing(gpu::Device& device, gpu::Buffer drawParams)
    : m_device(device), m_drawParams(std::move(drawParams))
{
}

void SolidDrawing::place(const std::vector<Solid>& solids, double cellSize)
{
    std::map<Form, std::vector<SolidInstance>> placed;
    for (const Solid& solid : solids)
        placed[{solid.shape.kind, solid.shape.mesh}].push_back(instanceOf(solid, cellSize));
    std::erase_if(m_batches, [&](const auto& entry) {
        const auto found = placed.find(entry.first);
        return found == placed.end() || std::ssize(found->second) != entry.second.count;
    });
    for (const auto& [form, instances] : placed) {
        if (!m_batches.contains(form))
            m_batches.emplace(form, makeBatch(form, std::ssize(instances)));
        m_device.upload(m_batches.at(form).instances, gpu::bytesOfAll(instances));
    }
}

void SolidDrawing::draw(gpu::Frame& frame)
{
    for (auto& [form, batch] : m_batches)
        frame.draw(batch.drawing, batch.corners, batch.count);
}

SolidDrawing::Batch SolidDrawing::makeBatch(const Form& form, qint64 count)
{
    const auto mesh = form.second ? form.second : std::make_shared<const Mesh>(unitMesh(form.first));
    const gpu::Bindings buffers{{"draw", m_drawParams},
                                {"coordinates", m_device.storage(gpu::bytesOfAll(mesh->vertices))},
                                {"corners", m_device.storage(gpu::bytesOfAll(mesh->triangles))},
                                {"instances", m_device.storage(count * qint64(sizeof(SolidInstance)))}};
    return {
        buffers["instances"],
        {m_device, "tank/draw/solid", "tank/draw/solid", {.testsDepth = true, .writesDepth = true}, buffers},
        3 * std::ssize(mesh->triangles),
        count};
}

} // namespace meniscus::tank
