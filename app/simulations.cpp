#include "app/simulations.h"

#include "gpu/tank/tank_module.h"

namespace meniscus::app {

const gpu::Modules& simulations()
{
    static const gpu::Modules modules{
        tank::tankModule(),
    };
    return modules;
}

} // namespace meniscus::app
