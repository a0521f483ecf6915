#include "gpu/module.h"

#include "gpu/device/device.h"

namespace meniscus::gpu {

SimulationTypes typesOf(const Modules& modules)
{
    SimulationTypes types;
    for (const Module& module : modules)
        types.push_back(module.type);
    return types;
}

void DeviceFactory::check(const Preset& preset) const
{
    preset.type->check(preset);
    moduleOf(preset).check(m_device, preset);
}

std::unique_ptr<Simulation> DeviceFactory::create(const Preset& preset)
{
    check(preset);
    m_device.freeReleasedMemory(); // two large simulations may not fit together
    return moduleOf(preset).makeSimulation(m_device, preset);
}

bool DeviceFactory::isLost()
{
    m_device.backend().checkForLoss();
    return m_device.isLost();
}

std::unique_ptr<Renderer> DeviceFactory::createRenderer(const Preset& preset, const Simulation& simulation)
{
    return moduleOf(preset).makeRenderer(m_device, simulation);
}

const Module& DeviceFactory::moduleOf(const Preset& preset) const
{
    return *std::ranges::find(m_modules, preset.type, &Module::type);
}

} // namespace meniscus::gpu
