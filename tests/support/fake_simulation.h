// A simulation with a knob of every type and no physics, for tests of the Lab and its panels.
#pragma once

#include "core/error.h"
#include "core/model/camera.h"
#include "core/model/simulation.h"
#include "core/model/simulation_type.h"

namespace meniscus::test {

struct FakeSettings
{
    enum class Mode { Calm, Wild };

    int size;
    double step;
    double rate;
    bool damped;
    double damping;
    glm::dvec3 wind;
    Mode mode;
    Rgb tint;
    QString caption;
};

inline const KnobTable<FakeSettings>& fakeKnobs()
{
    static const auto table = [] {
        KnobTable<FakeSettings> t;
        t.group("Body", Knob::Effect::Restart);
        t.add(&FakeSettings::size, "size", "Size", 10).limits(1, 1e6).slider(1, 100);
        t.group("Motion");
        t.add(&FakeSettings::step, "step", "Step", 1.0 / 120).limits(1e-6, 1).logSlider(1e-4, 0.1).unit("s");
        t.add(&FakeSettings::rate, "rate", "Rate", 1).limits(-10, 10);
        t.add(&FakeSettings::damped, "damped", "Damped", true);
        t.add(&FakeSettings::damping, "damping", "Damping", 1e-5)
            .limits(0, 1)
            .inactiveWhen("damped", false, "Damping is off.");
        t.add(&FakeSettings::wind, "wind", "Wind", {1, 2, 3}).limits(-10, 10);
        t.add(&FakeSettings::mode, "mode", "Mode", FakeSettings::Mode::Calm).choices({"calm", "wild"});
        t.group("Look", Knob::Effect::Display);
        t.add(&FakeSettings::tint, "tint", "Tint", Rgb{0x112233});
        t.add(&FakeSettings::caption, "caption", "Caption", "Hello");
        return t;
    }();
    return table;
}

inline SimulationType fakeType(const QString& key)
{
    return {key, key, {}, joinKnobs(fakeKnobs(), cameraKnobs()), {}, [](const Preset&) {}};
}

/// A step has three pieces, and each adds `rate` to a sum. It warns at a rate of 0, and diverges below.
class FakeSimulation : public Simulation
{
public:
    static constexpr int kPieces = 3;

    FakeSimulation(const Preset& preset, int& alive)
        : m_settings(fakeKnobs().read(preset.knobs)), m_alive(alive)
    {
        ++m_alive;
    }
    ~FakeSimulation() override { --m_alive; }

    void apply(const Preset& preset) override
    {
        m_settings = fakeKnobs().read(preset.knobs);
        ++editsTaken;
    }
    void point(const Pointer& now) override { pointer = now; }
    double stepSeconds() const override { return m_settings.step; }

    bool advance(PassCosts& costs) override
    {
        if (m_settings.rate < 0)
            throw runFailed("It diverged.");
        if (m_settings.rate == 0)
            warn("It stands still.");
        m_sum += m_settings.rate;
        costs.add({"add", Processor::Cpu}, 1);
        if (afterPiece)
            afterPiece();
        return ++m_pieces % kPieces == 0;
    }

    std::vector<Metric> metrics() const override
    {
        return {{"sum", "Sum", "", false}, {"size", "Beads", "", true}};
    }
    std::vector<double> measure() const override { return {m_sum, double(m_settings.size)}; }
    quint64 stateHash() override { return qHash(m_sum); }
    QByteArray saveState() override { return QByteArray::number(m_sum); }
    void restoreState(const QByteArray& state) override { m_sum = state.toDouble(); }

    std::function<void()> afterPiece;
    Pointer pointer;
    int editsTaken = 0;

private:
    FakeSettings m_settings;
    int& m_alive;
    double m_sum = 0;
    int m_pieces = 0;
};

/// It refuses a size past 1000, and takes one past `largest` but then runs out of memory.
class FakeFactory : public SimulationFactory
{
public:
    void check(const Preset& preset) const override
    {
        if (fakeKnobs().read(preset.knobs).size > 1000)
            throw badInput("size: it does not fit.");
    }

    std::unique_ptr<Simulation> create(const Preset& preset) override
    {
        if (fakeKnobs().read(preset.knobs).size > largest)
            throw runFailed("The device is out of memory.");
        auto simulation = std::make_unique<FakeSimulation>(preset, alive);
        newest = simulation.get();
        mostAlive = std::max(mostAlive, alive);
        ++created;
        return simulation;
    }

    int largest = 500;
    FakeSimulation* newest = nullptr;
    int created = 0;
    int alive = 0;
    int mostAlive = 0;
};

} // namespace meniscus::test
