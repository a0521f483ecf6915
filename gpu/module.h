// Ties a kind of simulation to the code that runs, draws and times it on a device.
#pragma once

#include "core/model/simulation.h"
#include "core/model/simulation_type.h"
#include "gpu/renderer.h"

#include <span>

namespace meniscus {
struct Capture;
struct Mesh;
} // namespace meniscus

namespace meniscus::gpu {

class Device;

/// One line of the benchmark.
struct BenchResult
{
    QString path = "tuned";
    double stepMs = 0;
    PassCosts passes; ///< the mean for a step
    double particles = 0;
    double liquidCells = 0;
    double pressureIterations = 0;
    double pressureResidual = 0;
    double pressureTrueResidual = 0;
    double gpuBytes = 0;
    double setUpSeconds = 0;      ///< from the start of the case to the end of its first step
    QMap<QString, double> extras; ///< further columns by their JSON key, such as "draw_ms"
};

struct BenchCase
{
    enum class DefaultOn { Neither, Software, Hardware };

    QString name;
    DefaultOn defaultOn = DefaultOn::Neither;
    Preset preset;
    /// Takes the case's preset, after --set.
    std::function<std::vector<BenchResult>(Device&, const Preset&)> run;
};

/// Water in place of a simulation's own, in m and m/s.
struct GivenWater
{
    std::span<const glm::vec3> positions;
    std::span<const glm::vec3> velocities;
};

/// What a script may do to a simulation between steps. Each throws for bad input before it changes anything.
struct Controls
{
    /// As Module::makeSimulation, with room for at least so many particles.
    std::function<std::unique_ptr<Simulation>(Device&, const Preset&, qint64 particles)> makeWithRoom;
    /// Returns false, and changes nothing, if there is no room.
    std::function<bool(Simulation&, const GivenWater&)> replaceWater;
    /// In N and N·m about its centre of mass, from now on.
    std::function<void(Simulation&, size_t body, const glm::dvec3& force, const glm::dvec3& torque)> push;
};

struct Module
{
    const SimulationType* type = nullptr;
    /// Throws if a preset that is sound in itself doesn't fit the device, or names a file that can't be used.
    std::function<void(const Device&, const Preset&)> check;
    std::function<std::unique_ptr<Simulation>(Device&, const Preset&)> makeSimulation;
    /// Takes a simulation from makeSimulation.
    std::function<std::unique_ptr<Renderer>(Device&, const Simulation&)> makeRenderer;
    std::vector<BenchCase> benchCases;
    /// As SimulationFactory::needs().
    std::function<QStringList(const Preset&)> needs;
    /// The liquid's surface now: closed, facing outwards and in metres. Empty if the simulation has none.
    std::function<Mesh(const Simulation&)> surface{};
    /// Copies that write themselves as .vtp and .vti files. Each is empty if the simulation has none.
    std::function<Capture(const Simulation&)> particles{};
    std::function<Capture(const Simulation&)> grid{};
    std::function<Capture(const Simulation&)> bodies{};
    std::optional<Controls> controls{};
};

using Modules = std::vector<Module>;

SimulationTypes typesOf(const Modules& modules);

/// The modules on one device.
class DeviceFactory : public SimulationFactory
{
public:
    /// Both must outlive the factory.
    DeviceFactory(Device& device, const Modules& modules) : m_device(device), m_modules(modules) {}

    void check(const Preset& preset) const override;
    QStringList needs(const Preset& preset) const override { return moduleOf(preset).needs(preset); }
    std::unique_ptr<Simulation> create(const Preset& preset) override;
    bool isLost() override;
    Device& device() const { return m_device; }
    std::unique_ptr<Renderer> createRenderer(const Preset& preset, const Simulation& simulation);
    const Module& moduleOf(const Preset& preset) const;

private:
    Device& m_device;
    const Modules& m_modules;
};

} // namespace meniscus::gpu
