// A Lab with two kinds of fake simulation on a fake device, which keeps what the Lab reports.
#pragma once

#include "core/lab/lab.h"
#include "tests/support/fake_simulation.h"

namespace meniscus::test {

inline quint64 stateHashIn(Lab& lab)
{
    quint64 hash = 0;
    lab.visitAndWait([&](const Runner& runner) { hash = runner.simulation()->stateHash(); });
    return hash;
}

struct FakeLab
{
    FakeLab()
    {
        QObject::connect(&lab, &Lab::reported, &lab,
                         [this](Lab::Severity, const QString& message) { messages.append(message); });
        lab.attach(device);
    }

    /// Does this many whole steps, however slow the machine is.
    void step(int count = 1)
    {
        const LiveRun& run = lab.current().run;
        for (const qint64 goal = run.steps + count; run.steps < goal && run.failure.isEmpty();) {
            lab.step();
            lab.advance(0);
        }
    }

    void goTo(qint64 steps)
    {
        lab.goToStep(steps);
        while (lab.current().run.isSeeking)
            lab.advance(0);
    }

    double sum() const { return lab.simulation()->values.front(); }
    QString knob(const QString& key) const { return toText(lab.preset().knobs[key]); }

    const SimulationType first = fakeType("first");
    const SimulationType second = fakeType("second");
    FakeFactory device;
    QStringList messages;
    Lab lab{{&first, &second}, defaultPreset(first)};
};

} // namespace meniscus::test
