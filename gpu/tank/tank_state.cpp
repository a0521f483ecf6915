#include "gpu/tank/tank_state.h"

#include "core/error.h"

#include <QDataStream>

namespace meniscus::tank {

QByteArray TankState::toBytes() const
{
    QByteArray bytes;
    QDataStream stream(&bytes, QDataStream::WriteOnly);
    stream << streams << pressure << rig << foam << nextId << topSpeed << metrics;
    return bytes;
}

TankState TankState::fromBytes(const QByteArray& bytes)
{
    TankState state;
    QDataStream stream(bytes);
    stream >> state.streams >> state.pressure >> state.rig >> state.foam >> state.nextId >> state.topSpeed >>
        state.metrics;
    if (stream.status() != QDataStream::Ok || !stream.atEnd())
        throw badInput("The saved state of the tank is damaged. Start the run again.");
    return state;
}

} // namespace meniscus::tank
