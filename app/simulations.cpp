#include "app/simulations.h"

#include "core/tank/body_export.h"
#include "gpu/glass/glass_module.h"
#include "gpu/springs/springs_module.h"
#include "gpu/tank/tank_module.h"
#include "gpu/tank/tank_simulation.h"

namespace meniscus::app {
namespace {

gpu::Module tankWithBodies()
{
    gpu::Module module = tank::tankModule();
    module.bodies = [](const Simulation& simulation) {
        const auto& running = static_cast<const tank::TankSimulation&>(simulation);
        return tank::captureBodies(running.setup().scene, running.rig().solids());
    };
    return module;
}

} // namespace

const gpu::Modules& simulations()
{
    static const gpu::Modules modules{
        tankWithBodies(),
        springs::springsModule(),
        glass::glassModule(),
    };
    return modules;
}

} // namespace meniscus::app
