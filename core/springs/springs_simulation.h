// The spring grid as the Lab drives it: stirred by the pointer or the ghost, and asleep when it has settled.
#pragma once

#include "core/model/simulation.h"
#include "core/springs/ghost.h"
#include "core/springs/spring_grid.h"

namespace meniscus::springs {

class SpringsSimulation : public Simulation
{
public:
    explicit SpringsSimulation(const Preset& preset);

    void apply(const Preset& preset) override;
    void point(const Pointer& pointer) override { m_pointer.setLive(pointer); }
    bool isAsleep() const override;
    double stepSeconds() const override { return kTickSeconds; }
    bool advance(PassCosts& costs) override;

    std::vector<Metric> metrics() const override;
    std::vector<double> measure() const override;

    quint64 stateHash() override;
    QByteArray saveState() override;
    void restoreState(const QByteArray& state) override;

    const SpringGrid& grid() const { return m_grid; }

private:
    void stir(const Stroke& stroke, double strength);
    void takeSums();
    void settle(bool stirred);

    Settings m_settings;
    SpringGrid m_grid;
    PointerSource m_pointer;
    Ghost m_ghost;
    GridSums m_sums;
    bool m_pointerPresent = false;
    int m_calmTicks = 0;
    bool m_settled = false;
};

} // namespace meniscus::springs
