// The tiles' offsets and velocities, and the stages of a tick. Lengths are shares of the grid's longer side.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <span>
#include <vector>

class QDataStream;

namespace meniscus::springs {

/// What a pointer does in one tick to the tiles within reach of the segment that it travelled.
struct Stir
{
    glm::vec2 from{};
    glm::vec2 to{};
    float reach = 0;
    float push = 0;
    float wake = 0;
};

/// Sums over the tiles, each of unit mass.
struct GridSums
{
    double kineticEnergy = 0;
    double springEnergy = 0;
    int displaced = 0;

    double energy() const { return kineticEnergy + springEnergy; }
};

/// A tick is pullSprings(), any stir() and then move(). The tiles are framed by a row of fixed ones, from
/// which ripples bounce back.
class SpringGrid
{
public:
    explicit SpringGrid(glm::ivec2 tiles);

    glm::ivec2 tiles() const { return m_tiles; }
    /// The distance between the homes of neighbours.
    float pitch() const;
    glm::vec2 extent() const { return glm::vec2(m_tiles) * pitch(); }

    glm::vec2 offset(glm::ivec2 tile) const;
    glm::vec2 velocity(glm::ivec2 tile) const;
    void displace(glm::ivec2 tile, glm::vec2 offset);

    void pullSprings(float home, float coupling);
    void stir(const Stir& stir);
    void move(float damping);
    /// Call it after each move(): it also finds how far from their homes stir() must look for tiles.
    GridSums measure(float home, float coupling, float displacedBeyond);

    /// Stops every tile where it is.
    void halt();
    /// Stops every tile at its home.
    void sendHome();

    /// Each tile's offset (xy) and velocity (zw), row by row, between the last tick's start (0) and end (1).
    void interpolate(float phase, std::span<glm::vec4> tiles) const;

    void save(QDataStream& stream) const;
    void restore(QDataStream& stream);

private:
    /// A flat array for each axis.
    using Field = std::array<std::vector<float>, 2>;

    int stride() const { return m_tiles.x + 2; }
    int indexOf(glm::ivec2 tile) const { return (tile.y + 1) * stride() + tile.x + 1; }

    glm::ivec2 m_tiles;
    Field m_offset;
    Field m_velocity;
    Field m_lastVelocity;
    float m_largestOffset = 0;
};

} // namespace meniscus::springs
