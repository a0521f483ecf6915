// Arrays for a script, in a file in memory that it has made and maps afterwards.
#pragma once

#include "core/export/vtk_file.h"
#include "core/preset/json.h"

#include <QFile>

namespace meniscus::app {

class SharedArrays
{
public:
    explicit SharedArrays(const QString& path);

    /// All that the script has put there. It lasts as long as this does.
    QByteArrayView given();

    /// The last index of `shape` runs fastest.
    void add(const VtkArray& array, std::vector<qint64> shape);
    /// `type` is NumPy's name of it, in any letter case.
    void add(const QString& name, const char* type, const std::vector<qint64>& shape, QByteArrayView bytes);

    /// Where each array lies, by its name.
    const Json& index() const { return m_index; }

private:
    char* append(const QString& name, const char* type, const std::vector<qint64>& shape, qint64 bytes);
    char* map(qint64 offset, qint64 bytes);

    QFile m_file;
    qint64 m_end = 0;
    Json m_index = Json::object();
};

} // namespace meniscus::app
