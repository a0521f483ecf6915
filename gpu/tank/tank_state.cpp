#include "gpu/tank/tank_state.h"

#include "core/error.h"
#include "core/model/state_stream.h"
#include "shaders/tank/foam/flecks.h"

#include <QIODevice>

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace meniscus::tank {
namespace {

/// A state of checkpoint format 1 starts with its count of streams instead.
constexpr quint32 kFormat2Mark = 0x54616e6b;

template <typename Entry>
Entry entryAt(QByteArrayView bytes, size_t index)
{
    Entry entry;
    std::memcpy(&entry, bytes.data() + index * sizeof(Entry), sizeof(Entry));
    return entry;
}

template <typename Entry, typename Test>
bool allEntries(QByteArrayView bytes, const Test& test)
{
    for (size_t i = 0; i < bytes.size() / sizeof(Entry); ++i)
        if (!test(entryAt<Entry>(bytes, i)))
            return false;
    return true;
}

bool isWholeFoam(const QByteArray& foam)
{
    const auto size = size_t(foam.size());
    return size == 0 || (size >= sizeof(FleckCounts) &&
                         size - sizeof(FleckCounts) == entryAt<FleckCounts>(foam, 0).used * sizeof(Fleck));
}

bool areWholePockets(const QByteArray& pockets)
{
    const auto size = size_t(pockets.size());
    return size % sizeof(PocketAir) == 0 && size / sizeof(PocketAir) <= kMostPockets &&
           allEntries<float>(pockets, [](float value) { return std::isfinite(value); });
}

} // namespace

QByteArray TankState::toBytes() const
{
    QByteArray bytes;
    StateStream stream(&bytes);
    stream << kFormat2Mark << pastContents << lastDt << mayEmit << streams << pastPressure << rig << foam
           << nextId << topSpeed << metrics;
    if (!pastPockets.isEmpty() || !pressureTrend.isEmpty())
        stream << pastPockets << pressureTrend;
    return bytes;
}

TankState TankState::fromBytes(const QByteArray& bytes)
{
    TankState state;
    StateStream stream(bytes);
    quint32 mark = 0;
    stream >> mark;
    if (mark == kFormat2Mark)
        stream >> state.pastContents >> state.lastDt >> state.mayEmit;
    else
        stream.device()->seek(0);
    readEach(stream, [&] { stream >> state.streams.emplaceBack(); });
    stream >> state.pastPressure >> state.rig >> state.foam >> state.nextId >> state.topSpeed;
    readEach(stream, [&] { stream >> state.metrics.emplaceBack(); });
    if (mark == kFormat2Mark && !stream.atEnd())
        stream >> state.pastPockets >> state.pressureTrend;
    expect(stream, isWholeFoam(state.foam) && areWholePockets(state.pastPockets) && state.topSpeed >= 0 &&
                       isPlausible(state.topSpeed) && state.lastDt >= 0 && isPlausible(state.lastDt));
    stream.requireWhole("the tank");
    return state;
}

void TankState::requireFit(const StateRoom& room) const
{
    const qint64 particles = streams.value(0).size() / room.entryBytes.front();
    const qint64 contentsBytes = lastDt > 0 ? room.cellFieldBytes : 0;
    const auto holdsAll = [&](const QByteArray& stream, qint64 entryBytes) {
        return stream.size() == particles * entryBytes;
    };
    // NaN is in no tank.
    const auto isInTank = [&](const vec3& place) {
        return glm::all(glm::greaterThanEqual(place, vec3(0))) &&
               glm::all(glm::lessThanEqual(place, room.size));
    };
    const auto particleFits = [&](const Position& p) { return isInTank({p.x, p.y, p.z}); };
    const auto fleckFits = [&](const Fleck& fleck) { return fleck.life <= 0 || isInTank(fleck.place); };
    if (!std::ranges::equal(streams, room.entryBytes, holdsAll) || particles > room.particles ||
        pastPressure.size() != room.cellFieldBytes || pastContents.size() != contentsBytes ||
        (!pressureTrend.isEmpty() && pressureTrend.size() != contentsBytes) ||
        !allEntries<Position>(streams.front(), particleFits) ||
        !allEntries<Fleck>(QByteArrayView(foam).mid(sizeof(FleckCounts)), fleckFits))
        throw badInput(
            "The saved state is of another tank. Restore it with the preset that it was saved from.");
}

} // namespace meniscus::tank
