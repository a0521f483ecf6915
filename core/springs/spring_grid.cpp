// The loops over a row are written for the compiler to vectorise: no aliasing, no branches, and sums that
// are kept for each column, as it may not reorder the additions of a single one.
#include "core/springs/spring_grid.h"

#include "core/model/state_stream.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

// Where the loader can choose between versions of a function, one uses the wider vectors of AVX2. Both give
// the same bits.
#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define VECTORISED
#endif

namespace meniscus::springs {
namespace {

/// Adding and subtracting this rounds a velocity to a multiple of 2^-51. So neither the far fringe of a
/// ripple nor its square is ever denormal, which would slow the arithmetic many times.
constexpr float kDenormalGuard = 1e-8f;
/// Tiles feel the pointer this far to one side, so that those right on its path are pushed off it too.
constexpr float kSideBias = 1e-5f;

float positivePart(float x)
{
    return 0.5f * (x + std::abs(x));
}

VECTORISED
void pullRow(const float* __restrict offset, const float* __restrict before, float* __restrict after,
             int count, int stride, float home, float coupling)
{
    const float own = home + 4 * coupling;
    for (int i = 0; i < count; ++i) {
        const float neighbours = (offset[i - 1] + offset[i + 1]) + (offset[i - stride] + offset[i + stride]);
        after[i] = before[i] + (coupling * neighbours - own * offset[i]);
    }
}

/// `first` is the first tile's home, seen from the start of the segment.
VECTORISED
void stirRow(const float* __restrict offsetX, const float* __restrict offsetY, float* __restrict velocityX,
             float* __restrict velocityY, int count, glm::vec2 first, float pitch, Stir stir)
{
    const glm::vec2 path = stir.to - stir.from;
    const float length = glm::length(path);
    const bool moves = length > kSideBias;
    const glm::vec2 sharePerLength = moves ? path / (length * length) : glm::vec2(0);
    const glm::vec2 bias = kSideBias * (moves ? glm::vec2(-path.y, path.x) / length : glm::vec2(0.6f, 0.8f));
    const glm::vec2 wake = stir.wake * path;
    const float perReach = 1 / stir.reach;
    for (int i = 0; i < count; ++i) {
        const float x = first.x + float(i) * pitch + offsetX[i];
        const float y = first.y + offsetY[i];
        const float along = x * sharePerLength.x + y * sharePerLength.y;
        const float share = positivePart(along) - positivePart(along - 1);
        const float awayX = x - share * path.x + bias.x;
        const float awayY = y - share * path.y + bias.y;
        const float distance = std::sqrt(awayX * awayX + awayY * awayY + 1e-20f);
        const float nearness = positivePart(1 - distance * perReach);
        const float falloff = nearness * nearness * (3 - 2 * nearness);
        const float push = stir.push / distance;
        velocityX[i] += falloff * (push * awayX + wake.x);
        velocityY[i] += falloff * (push * awayY + wake.y);
    }
}

VECTORISED
void moveAll(float* __restrict offset, float* __restrict velocity, int count, float damping)
{
    for (int i = 0; i < count; ++i) {
        velocity[i] = (velocity[i] * damping + kDenormalGuard) - kDenormalGuard;
        offset[i] += velocity[i];
    }
}

float squared(float x, float y)
{
    return x * x + y * y;
}

/// Adds a row to each column's doubled energies and largest squared offset. Returns how many squared offsets
/// exceed `limit`.
VECTORISED
int sumRow(const float* __restrict x, const float* __restrict y, const float* __restrict velocityX,
           const float* __restrict velocityY, float* __restrict kinetic, float* __restrict stored,
           float* __restrict largest, int count, int stride, float home, float coupling, float limit)
{
    int beyond = 0;
    for (int i = 0; i < count; ++i) {
        // Each tile stands for the links to its left and above it.
        const float links =
            squared(x[i] - x[i - 1], y[i] - y[i - 1]) + squared(x[i] - x[i - stride], y[i] - y[i - stride]);
        const float square = squared(x[i], y[i]);
        const float before = largest[i];
        kinetic[i] += squared(velocityX[i], velocityY[i]);
        stored[i] += home * square + coupling * links;
        largest[i] = before > square ? before : square;
        beyond += int(square > limit);
    }
    return beyond;
}

double total(const std::vector<float>& sums)
{
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

} // namespace

SpringGrid::SpringGrid(glm::ivec2 tiles) : m_tiles(tiles)
{
    for (Field* field : {&m_offset, &m_velocity, &m_lastVelocity})
        field->fill(std::vector<float>(size_t(stride()) * (tiles.y + 2)));
}

float SpringGrid::pitch() const
{
    return 1 / float(std::max(m_tiles.x, m_tiles.y));
}

glm::vec2 SpringGrid::offset(glm::ivec2 tile) const
{
    return {m_offset[0][indexOf(tile)], m_offset[1][indexOf(tile)]};
}

glm::vec2 SpringGrid::velocity(glm::ivec2 tile) const
{
    return {m_velocity[0][indexOf(tile)], m_velocity[1][indexOf(tile)]};
}

void SpringGrid::displace(glm::ivec2 tile, glm::vec2 offset)
{
    for (int axis = 0; axis < 2; ++axis)
        m_offset[axis][indexOf(tile)] = offset[axis];
    m_largestOffset = std::max(m_largestOffset, glm::length(offset));
}

void SpringGrid::pullSprings(float home, float coupling)
{
    std::swap(m_velocity, m_lastVelocity);
    for (int axis = 0; axis < 2; ++axis) {
        for (int row = 0; row < m_tiles.y; ++row) {
            const int i = indexOf({0, row});
            pullRow(&m_offset[axis][i], &m_lastVelocity[axis][i], &m_velocity[axis][i], m_tiles.x, stride(),
                    home, coupling);
        }
    }
}

void SpringGrid::stir(const Stir& stir)
{
    const float margin = stir.reach + m_largestOffset;
    const auto tileAt = [&](glm::vec2 place) {
        return glm::ivec2(glm::clamp(place / pitch(), glm::vec2(0), glm::vec2(m_tiles - 1)));
    };
    const glm::ivec2 first = tileAt(glm::min(stir.from, stir.to) - margin);
    const glm::ivec2 last = tileAt(glm::max(stir.from, stir.to) + margin);
    for (glm::ivec2 tile = first; tile.y <= last.y; ++tile.y) {
        const int i = indexOf(tile);
        stirRow(&m_offset[0][i], &m_offset[1][i], &m_velocity[0][i], &m_velocity[1][i], last.x - first.x + 1,
                (glm::vec2(tile) + 0.5f) * pitch() - stir.from, pitch(), stir);
    }
}

void SpringGrid::move(float damping)
{
    for (int axis = 0; axis < 2; ++axis)
        moveAll(m_offset[axis].data(), m_velocity[axis].data(), int(m_offset[axis].size()), damping);
}

GridSums SpringGrid::measure(float home, float coupling, float displacedBeyond)
{
    // One column and one row of the frame are included, for the links to them.
    const int count = m_tiles.x + 1;
    std::vector<float> kinetic(count), stored(count), largest(count);
    int displaced = 0;
    for (int row = 0; row <= m_tiles.y; ++row) {
        const int i = indexOf({0, row});
        displaced += sumRow(&m_offset[0][i], &m_offset[1][i], &m_velocity[0][i], &m_velocity[1][i],
                            kinetic.data(), stored.data(), largest.data(), count, stride(), home, coupling,
                            displacedBeyond * displacedBeyond);
    }
    m_largestOffset = std::sqrt(std::ranges::max(largest));
    return {total(kinetic) / 2, total(stored) / 2, displaced};
}

void SpringGrid::halt()
{
    for (Field* field : {&m_velocity, &m_lastVelocity})
        for (std::vector<float>& values : *field)
            std::ranges::fill(values, 0.0f);
}

void SpringGrid::sendHome()
{
    halt();
    for (std::vector<float>& values : m_offset)
        std::ranges::fill(values, 0.0f);
}

void SpringGrid::interpolate(float phase, std::span<glm::vec4> tiles) const
{
    for (int row = 0; row < m_tiles.y; ++row) {
        for (int column = 0; column < m_tiles.x; ++column) {
            const int i = indexOf({column, row});
            const glm::vec2 now = velocity({column, row});
            const glm::vec2 before(m_lastVelocity[0][i], m_lastVelocity[1][i]);
            tiles[row * m_tiles.x + column] = {offset({column, row}) - (1 - phase) * now,
                                               glm::mix(before, now, phase)};
        }
    }
}

void SpringGrid::save(QDataStream& stream) const
{
    for (const Field* field : {&m_offset, &m_velocity})
        for (const std::vector<float>& values : *field)
            stream.writeRawData(reinterpret_cast<const char*>(values.data()),
                                qint64(std::span(values).size_bytes()));
}

void SpringGrid::restore(QDataStream& stream)
{
    for (Field* field : {&m_offset, &m_velocity}) {
        for (std::vector<float>& values : *field) {
            const auto bytes = qint64(std::span(values).size_bytes());
            expect(stream, stream.readRawData(reinterpret_cast<char*>(values.data()), bytes) == bytes &&
                               std::ranges::all_of(values, isPlausible));
        }
    }
    m_lastVelocity = m_velocity;
}

} // namespace meniscus::springs
