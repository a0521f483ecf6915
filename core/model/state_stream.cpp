#include "core/model/state_stream.h"

#include "core/error.h"

#include <cmath>

namespace meniscus {
namespace {

/// The first that takes an array of more than 4 GB.
constexpr auto kStreamVersion = QDataStream::Qt_6_7;

} // namespace

StateStream::StateStream(const QByteArray& bytes) : QDataStream(bytes)
{
    setVersion(kStreamVersion);
}

StateStream::StateStream(QByteArray* bytes) : QDataStream(bytes, Append)
{
    setVersion(kStreamVersion);
}

void StateStream::requireWhole(const char* owner) const
{
    if (status() != Ok || !atEnd())
        throw badInput(QString("The saved state of %1 is damaged. Start the run again.").arg(owner));
}

bool expect(QDataStream& stream, bool isSound)
{
    if (!isSound)
        stream.setStatus(QDataStream::ReadCorruptData);
    return stream.status() == QDataStream::Ok;
}

bool isPlausible(double number)
{
    return std::abs(number) <= 1e15;
}

void readEach(QDataStream& stream, const std::function<void()>& readOne)
{
    quint32 count = 0;
    stream >> count;
    for (quint32 i = 0; i < count && stream.status() == QDataStream::Ok; ++i)
        readOne();
}

} // namespace meniscus
