// All of a tank that crosses from one step to the next.
#pragma once

#include <QByteArray>
#include <QList>

namespace meniscus::tank {

struct TankState
{
    QList<QByteArray> streams; ///< the entries in use of each of particleStreams()
    QByteArray pressure;       ///< the next solve's warm start
    QByteArray rig;
    QByteArray foam;
    quint32 nextId = 0;
    float topSpeed = 0;
    QList<double> metrics; ///< the last step's, since some can't be measured again

    QByteArray toBytes() const;
    /// Throws if the bytes are not a whole state.
    static TankState fromBytes(const QByteArray& bytes);
};

} // namespace meniscus::tank
