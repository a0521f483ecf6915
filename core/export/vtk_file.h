// Writes points, surfaces and grids as binary VTK XML, a piece at a time, so that no second copy is held in
// memory. Each file has the simulated time as the field data `TimeValue`.
#pragma once

#include <QString>

#include <glm/vec3.hpp>

#include <cstring>
#include <functional>

namespace meniscus {

/// A value for each point or cell.
struct VtkArray
{
    const char* name;
    const char* type;
    int components;
    /// Puts the values from `first` up to `end` one after another. Every component has 4 bytes.
    std::function<void(qint64 first, qint64 end, char* bytes)> fill;
};

/// `valueAt` takes an index, and gives a float, a glm::vec3, a qint32 or a quint32.
template <typename ValueAt>
VtkArray vtkArray(const char* name, ValueAt valueAt)
{
    using Value = std::invoke_result_t<ValueAt, qint64>;
    constexpr bool isVector = std::is_same_v<Value, glm::vec3>;
    constexpr bool isReal = isVector || std::is_same_v<Value, float>;
    static_assert(isReal || std::is_same_v<Value, qint32> || std::is_same_v<Value, quint32>);
    const char* integer = std::is_signed_v<Value> ? "Int32" : "UInt32";
    return {name, isReal ? "Float32" : integer, isVector ? 3 : 1,
            [valueAt](qint64 first, qint64 end, char* bytes) {
                for (qint64 i = first; i < end; ++i, bytes += sizeof(Value)) {
                    const Value value = valueAt(i);
                    std::memcpy(bytes, &value, sizeof(Value));
                }
            }};
}

/// A .vtp file. Each point is a vertex too, without which ParaView would draw nothing.
void writeVtkPoints(const QString& path, double seconds, qint64 count, const VtkArray& places,
                    const std::vector<VtkArray>& arrays);

struct VtkSurfaces
{
    std::vector<glm::vec3> points;
    /// Polylines take the first points, one after another. Each ends before this one.
    std::vector<qint32> lineEnds;
    std::vector<glm::uvec3> triangles;
};

/// A .vtp file. The arrays have a value for each polyline, and then for each triangle.
void writeVtkSurfaces(const QString& path, double seconds, const VtkSurfaces& surfaces,
                      const std::vector<VtkArray>& arrays);

/// A .vti file of cubic cells from the origin, with x running fastest.
void writeVtkCells(const QString& path, double seconds, const glm::ivec3& cells, double cellSize,
                   const std::vector<VtkArray>& arrays);

} // namespace meniscus
