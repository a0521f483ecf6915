// Droplets that wander, flee the pointer, pull on each other, merge and split.
#pragma once

#include "core/glass/neighbours.h"
#include "core/model/simulation.h"

namespace meniscus::glass {

class GlassSimulation : public Simulation
{
public:
    explicit GlassSimulation(const Preset& preset);
    /// Starts from these droplets in place of random ones.
    GlassSimulation(const Preset& preset, std::vector<Droplet> droplets);

    const std::vector<Droplet>& droplets() const { return m_droplets; }
    /// The radius of droplets that share the total area equally at the start.
    double meanRadius() const { return m_meanRadius; }

    void apply(const Preset& preset) override;
    void point(const Pointer& pointer) override { m_pointer.setLive(pointer); }
    double stepSeconds() const override { return kStepSeconds; }
    bool advance(PassCosts& costs) override;
    std::vector<Metric> metrics() const override;
    std::vector<double> measure() const override;
    quint64 stateHash() override;
    QByteArray saveState() override;
    void restoreState(const QByteArray& state) override;

private:
    glm::dvec2 extent() const { return {m_settings.aspect, 1}; }
    int startCount() const { return std::min(m_settings.count, m_settings.maxCount); }
    /// From −1 to 1.
    double signedRandom();
    void placeDroplets();

    void wander();
    void flee(const Stroke& stroke);
    void attract(const Neighbours& neighbours);
    void move();
    void merge(const Neighbours& neighbours);
    void mergeDownToLimit();
    void split();
    void dragTrails();

    Settings m_settings;
    PointerSource m_pointer;
    double m_meanRadius;
    quint64 m_randomState;
    std::vector<Droplet> m_droplets;
    qint64 m_merges = 0;
    qint64 m_splits = 0;
};

} // namespace meniscus::glass
