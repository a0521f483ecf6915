// Puts water into a tank's buffers: the scene's own at the start, or a saved state.
#pragma once

#include "core/tank/seeding.h"
#include "gpu/tank/pages.h"
#include "gpu/tank/tank_state.h"

namespace meniscus::tank {

/// Makes the starting particles. The context must have been told the settings.
void fillFromScene(Context& context, Particles& particles, const Setup& setup, const Seeding& seeding);

/// For APIC, once the grid has the velocities of particles that came without gradients.
void fillGradients(const Context& context, Particles& particles, const MacGrid& grid);

StateRoom roomIn(const Setup& setup, const Particles& particles);

/// The state must fit that room.
void fillFromState(Context& context, Pages& pages, Particles& particles, MacGrid& grid,
                   const TankState& state);

/// Adds the parts that live on the device to a state that has its lastDt.
void readWater(const Context& context, const Particles& particles, const MacGrid& grid, TankState& state);

/// Copies of those parts that stay on the device.
struct KeptWater
{
    PageTable table;
    std::vector<gpu::Buffer> buffers;
    quint32 particleCount = 0;
    qint64 bytes = 0;
};

KeptWater keepWater(const Context& context, const Particles& particles, const MacGrid& grid);
void fillFromKept(Context& context, Pages& pages, Particles& particles, MacGrid& grid, const KeptWater& kept);

} // namespace meniscus::tank
