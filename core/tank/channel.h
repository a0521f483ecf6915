// The tank's open ends: what they tell the pressure solve, the water that they let in, and the count of all
// that passes.
#pragma once

#include "core/tank/jet.h"
#include "shaders/tank/layout.h"

#include <span>

class QDataStream;

namespace meniscus::tank {

class Channel
{
public:
    /// All that lasts from one substep to the next.
    struct State
    {
        double inletSpeed = 0;             ///< m/s
        double outletLevel = 0;            ///< m
        double meanSurplus = 0;            ///< m³/s, of the outflow over the inflow
        double keptLevel = 0;              ///< m, of a flow that starts faster than critical
        std::array<double, 3> particles{}; ///< that have entered, left by the far end, and left by the top
        std::vector<double> passed{};      ///< for each face of the ends, with a part of the next particle

        void save(QDataStream& stream) const;
        void restore(QDataStream& stream);
    };

    /// The set-up must outlive it.
    explicit Channel(const Setup& setup);

    /// What the last solve found at the near end's faces and then the far end's, with y running fastest.
    void take(std::span<const EndFace> faces) { m_faces.assign(faces.begin(), faces.end()); }
    /// Counts what a substep has removed.
    void count(const Tally& tally);

    /// For water that starts anew, of which nothing is known yet.
    void forgetWater();
    /// These set the ends for that start, once a solve has found the water there.
    void startOutlet();
    void startInlet(double seconds);
    /// Sets them for a substep, and adds the particles that come in during it. Only those count that are
    /// among the first `room` of all.
    void advance(double seconds, double dt, bool isInletPaused, const std::vector<Shape>& solids, qint64 room,
                 std::vector<NewParticle>& particles);

    const State& state() const { return m_state; }
    void setState(const State& state) { m_state = state; }
    /// In m/s, of the water that comes in.
    double topSpeed() const { return m_state.inletSpeed; }
    /// The volumes that the metrics count, in m³.
    std::array<double, 3> volumes() const;

private:
    /// One end's faces, summed across the tank. Heights are in cells, and areas in faces.
    struct Section
    {
        std::vector<double> widths; ///< of each row
        double bed = 0;             ///< where the open faces start, which the grid blurs into the solid
        double wetArea = 0;
        double inflow = 0; ///< in m/s over a face's area

        double areaUnder(double level) const;
        double levelOf(double area) const;
        double widthAt(double level) const;
    };

    Section sectionOf(int end) const;
    /// In cells, of the water that a level outlet holds.
    double heldLevel() const;
    double dischargeAt(double seconds) const;
    double criticalLevel(const Section& section, double discharge) const;
    /// Returns the level that the water comes in under.
    double aimInlet(double discharge);
    void aimOutlet(double discharge, double dt);
    /// Of a face's open part, in cells: how much lies under a level.
    double shareUnder(size_t face, double level) const;
    void admit(size_t face, double level, double speed, double dt, const std::vector<Shape>& solids,
               std::vector<NewParticle>& particles);

    const Setup& m_setup;
    const size_t m_facesOfEnd = size_t(m_setup.cells.y) * m_setup.cells.z;
    double m_startingLevel = 0; ///< m, at the far end
    std::vector<EndFace> m_faces;
    State m_state;
};

} // namespace meniscus::tank
