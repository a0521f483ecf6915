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
    explicit AppendedArrays(qint64 length) : m_length(length) {}

    /// Returns the element that declares them.
    QString add(const QString& element, const std::vector<VtkArray>& arrays, const QString& attributes = {})
    {
        QString xml = "      <" + element + attributes + ">\n";
        for (const VtkArray& array : arrays) {
            xml += QString(R"(        <DataArray type="%1" Name="%2" NumberOfComponents="%3")"
                           R"( format="appended" offset="%4"/>)")
                       .arg(array.type, array.name, QString::number(array.components),
                            QString::number(m_offset)) +
                   '\n';
            m_offset += qint64(sizeof(quint64)) + bytesOf(array, m_length);
            m_arrays.push_back(array);
        }
        return xml + "      </" + element + ">\n";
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
        for (const VtkArray& array : m_arrays) {
            const qint64 bytes = bytesOf(array, m_length);
            file.add({reinterpret_cast<const char*>(&bytes), sizeof(bytes)});
            for (qint64 first = 0; first < m_length; first += kVtkValuesAtOnce) {
                const qint64 end = std::min(first + kVtkValuesAtOnce, m_length);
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

    qint64 m_length;
    qint64 m_offset = 0;
    std::vector<VtkArray> m_arrays;
};

/// Names the first array of this many components as the one that filters and colours start with.
QString activeArray(const QString& role, const std::vector<VtkArray>& arrays, int components)
{
    const auto found = std::ranges::find(arrays, components, &VtkArray::components);
    return found == arrays.end() ? QString() : QString(R"( %1="%2")").arg(role, found->name);
}

} // namespace

void writeVtkPoints(const QString& path, qint64 count, const VtkArray& places,
                    const std::vector<VtkArray>& arrays)
{
    AppendedArrays appended(count);
    QString xml =
        QString("  <PolyData>\n    <Piece NumberOfPoints=\"%1\" NumberOfVerts=\"%1\">\n").arg(count);
    xml += appended.add("PointData", arrays, activeArray("Vectors", arrays, 3));
    xml += appended.add("Points", {places});
    xml += appended.add("Verts", {vtkArray("connectivity", [](qint64 i) { return qint32(i); }),
                                  vtkArray("offsets", [](qint64 i) { return qint32(i + 1); })});
    appended.write(path, "PolyData", xml + "    </Piece>\n  </PolyData>\n");
}

void writeVtkCells(const QString& path, const glm::ivec3& cells, double cellSize,
                   const std::vector<VtkArray>& arrays)
{
    AppendedArrays appended(qint64(cells.x) * cells.y * cells.z);
    const QString extent = QString("0 %1 0 %2 0 %3").arg(cells.x).arg(cells.y).arg(cells.z);
    QString xml = QString("  <ImageData WholeExtent=\"%1\" Origin=\"0 0 0\" Spacing=\"%2 %2 %2\">\n"
                          "    <Piece Extent=\"%1\">\n")
                      .arg(extent, exactNumber(cellSize));
    xml += appended.add("CellData", arrays,
                        activeArray("Scalars", arrays, 1) + activeArray("Vectors", arrays, 3));
    appended.write(path, "ImageData", xml + "    </Piece>\n  </ImageData>\n");
}

} // namespace meniscus
