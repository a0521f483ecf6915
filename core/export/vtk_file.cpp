#include "core/export/vtk_file.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <bit>

namespace meniscus {
namespace {

constexpr qint64 kVtkComponentBytes = 4;
constexpr qint64 kVtkValuesAtOnce = 1 << 16;

/// The arrays of one file, which follow its XML as raw bytes. Each starts with its length, in 64 bits.
class AppendedArrays
{
public:
    /// Returns the elements that declare them.
    QString add(qint64 length, const std::vector<VtkArray>& arrays)
    {
        QString xml;
        for (const VtkArray& array : arrays) {
            xml += QString(R"(        <DataArray type="%1" Name="%2" NumberOfComponents="%3")"
                           R"( format="appended" offset="%4"/>)")
                       .arg(array.type, array.name, QString::number(array.components),
                            QString::number(m_offset)) +
                   '\n';
            m_offset += qint64(sizeof(quint64)) + bytesOf(array, length);
            m_arrays.emplace_back(array, length);
        }
        return xml;
    }

    void write(const QString& path, const QString& type, const QString& dataSet) const
    {
        NewFile file(path);
        file.add(
            QString("<?xml version=\"1.0\"?>\n"
                    "<VTKFile type=\"%1\" version=\"1.0\" byte_order=\"%2\" header_type=\"UInt64\">\n"
                    "%3  <AppendedData encoding=\"raw\">\n_")
                .arg(type, std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian", dataSet)
                .toUtf8());
        QByteArray piece;
        for (const auto& [array, length] : m_arrays) {
            const qint64 bytes = bytesOf(array, length);
            file.add({reinterpret_cast<const char*>(&bytes), sizeof(bytes)});
            for (qint64 first = 0; first < length; first += kVtkValuesAtOnce) {
                const qint64 end = std::min(first + kVtkValuesAtOnce, length);
                piece.resize(bytesOf(array, end - first));
                array.fill(first, end, piece.data());
                file.add(piece);
            }
        }
        file.add("\n  </AppendedData>\n</VTKFile>\n");
        file.commit();
    }

private:
    static qint64 bytesOf(const VtkArray& array, qint64 values)
    {
        return values * array.components * kVtkComponentBytes;
    }

    qint64 m_offset = 0;
    std::vector<std::pair<VtkArray, qint64>> m_arrays;
};

QString element(const QString& name, const QString& content, const QString& attributes = {})
{
    return "      <" + name + attributes + ">\n" + content + "      </" + name + ">\n";
}

/// VTK's readers take a file's time from an array of this name.
QString timeField(double seconds)
{
    return QString("    <FieldData>\n"
                   R"(      <DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">)"
                   "%1</DataArray>\n    </FieldData>\n")
        .arg(exactNumber(seconds));
}

qint32 ownIndex(qint64 index)
{
    return qint32(index);
}

/// Names the first array of this many components as the one that filters and colours start with.
QString activeArray(const QString& role, const std::vector<VtkArray>& arrays, int components)
{
    const auto found = std::ranges::find(arrays, components, &VtkArray::components);
    return found == arrays.end() ? QString() : QString(R"( %1="%2")").arg(role, found->name);
}

} // namespace

void writeVtkPoints(const QString& path, double seconds, qint64 count, const VtkArray& places,
                    const std::vector<VtkArray>& arrays)
{
    AppendedArrays appended;
    QString xml = "  <PolyData>\n" + timeField(seconds) +
                  QString("    <Piece NumberOfPoints=\"%1\" NumberOfVerts=\"%1\">\n").arg(count);
    xml += element("PointData", appended.add(count, arrays), activeArray("Vectors", arrays, 3));
    xml += element("Points", appended.add(count, {places}));
    xml +=
        element("Verts", appended.add(count, {vtkArray("connectivity", ownIndex),
                                              vtkArray("offsets", [](qint64 i) { return qint32(i + 1); })}));
    appended.write(path, "PolyData", xml + "    </Piece>\n  </PolyData>\n");
}

void writeVtkSurfaces(const QString& path, double seconds, const VtkSurfaces& surfaces,
                      const std::vector<VtkArray>& arrays)
{
    const qint64 points = std::ssize(surfaces.points), lines = std::ssize(surfaces.lineEnds),
                 triangles = std::ssize(surfaces.triangles);
    AppendedArrays appended;
    const auto cells = [&](const char* name, qint64 count, qint64 corners, const auto& cornerAt,
                           const auto& endOf) {
        const QString connectivity = appended.add(corners, {vtkArray("connectivity", cornerAt)});
        return element(name, connectivity + appended.add(count, {vtkArray("offsets", endOf)}));
    };
    QString xml = "  <PolyData>\n" + timeField(seconds) +
                  QString("    <Piece NumberOfPoints=\"%1\" NumberOfLines=\"%2\" NumberOfPolys=\"%3\">\n")
                      .arg(points)
                      .arg(lines)
                      .arg(triangles);
    xml += element("CellData", appended.add(lines + triangles, arrays), activeArray("Scalars", arrays, 1));
    xml += element(
        "Points", appended.add(points, {vtkArray("position", [&](qint64 i) { return surfaces.points[i]; })}));
    xml += cells("Lines", lines, lines > 0 ? surfaces.lineEnds.back() : 0, ownIndex,
                 [&](qint64 i) { return surfaces.lineEnds[i]; });
    xml += cells(
        "Polys", triangles, 3 * triangles,
        [&](qint64 i) { return qint32(surfaces.triangles[i / 3][int(i % 3)]); },
        [](qint64 i) { return qint32(3 * (i + 1)); });
    appended.write(path, "PolyData", xml + "    </Piece>\n  </PolyData>\n");
}

void writeVtkCells(const QString& path, double seconds, const glm::ivec3& cells, double cellSize,
                   const std::vector<VtkArray>& arrays)
{
    AppendedArrays appended;
    const QString extent = QString("0 %1 0 %2 0 %3").arg(cells.x).arg(cells.y).arg(cells.z);
    QString xml = QString("  <ImageData WholeExtent=\"%1\" Origin=\"0 0 0\" Spacing=\"%2 %2 %2\">\n"
                          "%3    <Piece Extent=\"%1\">\n")
                      .arg(extent, exactNumber(cellSize), timeField(seconds));
    xml += element("CellData", appended.add(qint64(cells.x) * cells.y * cells.z, arrays),
                   activeArray("Scalars", arrays, 1) + activeArray("Vectors", arrays, 3));
    appended.write(path, "ImageData", xml + "    </Piece>\n  </ImageData>\n");
}

} // namespace meniscus
