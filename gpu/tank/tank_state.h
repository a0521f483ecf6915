// All of a tank that crosses from one step to the next.
#pragma once

#include <QByteArray>
#include <QList>

#include <glm/vec3.hpp>

namespace meniscus::tank {

/// What a tank's buffers can take.
struct StateRoom
{
    glm::vec3 size;           ///< in cells
    QList<qint64> entryBytes; ///< of each stream
    qint64 particles;
    qint64 cellFieldBytes;
};

struct TankState
{
    QList<QByteArray> streams; ///< the entries in use of each of particleStreams()
    /// The buffers of these names, from which the last solve can be repeated. If the streams have the
    /// velocities of a start, as in format 1, lastDt is 0, there are no contents, and the pressure tells only
    /// the grid's size.
    QByteArray pastPressure;
    QByteArray pastContents;
    QByteArray pastPockets{};   ///< those in use
    QByteArray pressureTrend{}; ///< or empty, for none
    float lastDt = 0;
    QByteArray rig;
    bool mayEmit = true;
    QByteArray foam; ///< empty, or FleckCounts and then the flecks in use
    quint32 nextId = 0;
    float topSpeed = 0;
    QList<double> metrics; ///< the last step's, since some can't be measured again

    QByteArray toBytes() const;
    /// Throws if the bytes are not a whole state.
    static TankState fromBytes(const QByteArray& bytes);

    /// Throws unless its sizes and places are within the room. The kernels check neither.
    void requireFit(const StateRoom& room) const;
};

} // namespace meniscus::tank
