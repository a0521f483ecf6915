// Moves the tank's solids through time, and keeps what the grid and the device know of them.
#pragma once

#include "core/tank/bodies/contacts.h"
#include "core/tank/body_packer.h"

class QDataStream;

namespace meniscus::tank {

class SolidList
{
public:
    /// The set-up must outlive it.
    explicit SolidList(const Setup& setup);

    /// Moves everything on by one substep, which starts at `seconds`. Nozzles then stand idle unless
    /// `mayEmit`.
    void advance(double seconds, double dt, bool mayEmit);

    /// Follows an edit of the set-up's scene that left its solids in their order.
    void followEdit(double seconds);

    /// Tells one of the scene's bodies where to be.
    void carry(size_t body, const Carried& driver) { m_solids[firstBody() + body].driver = driver; }

    /// The solids that bodies can touch and can't move, `ahead` seconds after the last substep, which ended
    /// at `seconds`. They have their mean motion over `span` from then on.
    std::vector<Mover> driven(double seconds, double ahead, double span) const;

    size_t firstBody() const { return m_setup.scene.obstacles.size(); }
    /// Each of the scene's bodies in its present pose, and each line from its anchor to its body.
    std::vector<Shape> bodyShapes() const;
    std::vector<std::vector<glm::dvec3>> linePaths() const;

    const std::vector<Solid>& all() const { return m_solids; }
    /// Null without a paddle.
    const Wavemaker* wavemaker() const;
    /// Tells the paddle the surface at its gauge, for the substep that starts at `seconds`.
    void feelSurface(double rise, double seconds);

    /// All but the drains, as the grid has them after the last substep.
    const std::vector<Shape>& felt() const { return m_felt; }
    /// Those, and then the drains that are open.
    const std::vector<Body>& bodies() const { return m_bodies; }
    /// All but the drains, as the user should see them.
    std::vector<Body> drawn(double seconds) const;
    const PackedMeshes& meshes() const { return m_packer.meshes(); }

    /// What holds every solid whose place or speed the last substep changed. It is inside out if there is
    /// none.
    const Box& swept() const { return m_swept; }
    /// Of any part of a solid or any jet, in the last substep and in the one to come, in m/s.
    double topSpeed() const;

    void save(QDataStream& stream) const;
    /// Changes nothing if the stream is damaged, or turns out to be.
    void restore(QDataStream& stream, double seconds);

private:
    Body moving(const Solid& solid, const Shape& before, const Shape& after, double seconds,
                bool mayEmit) const;

    const Setup& m_setup;
    std::vector<Solid> m_solids = solidsOf(m_setup);
    BodyPacker m_packer{m_solids, m_setup.settings.cellSize};
    std::vector<Shape> m_felt;
    std::vector<Body> m_bodies;
    Box m_swept{};
    double m_seconds = 0;
};

} // namespace meniscus::tank
