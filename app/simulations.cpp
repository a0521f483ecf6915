#include "app/simulations.h"

#include "gpu/glass/glass_module.h"
#include "gpu/springs/springs_module.h"
#include "gpu/tank/tank_module.h"

namespace meniscus::app {

const gpu::Modules& simulations()
{
    static const gpu::Modules modules{
        tank::tankModule(),
        springs::springsModule(),
        glass::glassModule(),
    };
    return modules;
}

} // namespace meniscus::app
