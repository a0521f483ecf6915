// The pointer on its way to a simulation: live, typed as a path, and recorded.
#include "core/preset/preset_file.h"
#include "tests/support/checks.h"
#include "tests/support/fake_simulation.h"

#include "core/lab/lab.h"

#include <QRandomGenerator>

using namespace meniscus;

namespace {

constexpr double kStep = 0.01;

/// Keeps the strokes that it is given, and sleeps whenever it may.
class Listener : public test::FakeSimulation
{
public:
    Listener(const Preset& preset, int& alive) : FakeSimulation(preset, alive), m_source(preset.scene) {}

    void point(const Pointer& pointer) override { m_source.setLive(pointer); }
    bool isAsleep() const override { return !m_source.hasMoreToDo(); }
    double stepSeconds() const override { return kStep; }
    bool advance(PassCosts& /*costs*/) override
    {
        const auto [present, click, from, to] = m_source.nextStroke(kStep);
        strokes.append(present ? QList<double>{from.x, from.y, to.x, to.y, double(click)} : QList<double>());
        return true;
    }

    QList<QList<double>> strokes;

private:
    PointerSource m_source;
};

struct ListeningLab : SimulationFactory
{
    explicit ListeningLab(const QByteArray& path = "[]")
    {
        type.scene = {pointerPathList()};
        lab.load(parsePreset(R"({"simulation": "fake", "scene": {"pointer": )" + path + "}}", {&type}, {}));
        lab.attach(*this);
        lab.setPlaying(true);
    }

    void check(const Preset& /*preset*/) const override {}
    std::unique_ptr<Simulation> create(const Preset& preset) override
    {
        auto listener = std::make_unique<Listener>(preset, alive);
        strokes = &listener->strokes;
        return listener;
    }

    SimulationType type = test::fakeType("fake");
    int alive = 0;
    QList<QList<double>>* strokes = nullptr;
    Lab lab{{&type}, defaultPreset(type)};
};

} // namespace

class PointerTest : public QObject
{
    Q_OBJECT

private slots:
    void aPathMovesEvenlyAndIgnoresTheLivePointer()
    {
        ListeningLab f(R"([{"t": 0, "at": [0, 0.5]}, {"t": 0.04, "at": [1, 0.5], "click": true}])");
        f.lab.point({true, false, {0.9, 0.9}});
        f.lab.advance(4 * kStep);
        const QList<QList<double>> expected{{0, 0.5, 0.25, 0.5, 0},
                                            {0.25, 0.5, 0.5, 0.5, 0},
                                            {0.5, 0.5, 0.75, 0.5, 0},
                                            {0.75, 0.5, 1, 0.5, 1}};
        QCOMPARE(f.strokes->size(), expected.size());
        for (qsizetype step = 0; step < expected.size(); ++step)
            for (int i = 0; i < 5; ++i)
                COMPARE_WITHIN(f.strokes->at(step).at(i), expected[step][i], 1e-12);
    }

    void aPathThatGoesBackInTimeIsRefused()
    {
        const Scene scene{{"pointer", {{{"t", 2.0}}, {{"t", 1.0}}}}};
        QVERIFY_THROWS_EXCEPTION(Error, PointerSource{scene});
    }

    void aTapBetweenTwoStepsIsNotLost()
    {
        ListeningLab f;
        f.lab.point({true, true, {0.25, 0.75}});
        f.lab.point({});
        f.lab.advance(4 * kStep);
        QCOMPARE(*f.strokes, (QList<QList<double>>{{0.25, 0.75, 0.25, 0.75, 1}, {}}));
    }

    void theClockSleepsUntilThereIsInputOrAnEdit()
    {
        ListeningLab f;
        f.lab.advance(1);
        QVERIFY(f.lab.isAsleep() && f.strokes->isEmpty());
        f.lab.point({true, false, {0.5, 0.5}});
        QTRY_COMPARE(f.strokes->size(), 1);
        QVERIFY(f.lab.isAsleep());
        f.lab.setKnobs({{"rate", 2.0}});
        QTRY_COMPARE(f.strokes->size(), 2);
    }

    void aHeldSimulationIsRecordedToo()
    {
        ListeningLab f;
        QVERIFY(f.lab.hold(f.lab.document()));
        f.lab.setRecording(true);
        QVERIFY(f.lab.isRecording() && f.lab.isPlaying());
    }

    void theWayThatItGoesInAPauseIsNoStroke()
    {
        ListeningLab f;
        f.lab.point({.present = true, .at = {0.1, 0.5}});
        f.lab.advance(1.5 * kStep);
        f.lab.setPlaying(false);
        f.lab.point({.present = true, .at = {0.9, 0.5}});
        f.strokes->clear();
        f.lab.setPlaying(true);
        f.lab.advance(1.5 * kStep);
        f.lab.advance(kStep);
        f.strokes->removeAll(QList<double>());
        QCOMPARE(*f.strokes, (QList<QList<double>>{{0.9, 0.5, 0.9, 0.5, 0}}));
    }

    void aRecordingReplaysStrokeForStrokeFromItsFile()
    {
        ListeningLab f;
        QRandomGenerator random(7);
        f.lab.setRecording(true);
        Pointer pointer;
        while (f.strokes->size() < 400) {
            if (random.bounded(3) == 0)
                pointer.at = {random.generateDouble(), random.generateDouble()};
            pointer.present = pointer.present != (random.bounded(12) == 0);
            pointer.click = pointer.present && random.bounded(15) == 0;
            f.lab.point(pointer);
            f.lab.advance(random.bounded(3 * kStep));
        }
        const auto live = *f.strokes;
        f.lab.point({});
        f.lab.setRecording(false);
        QVERIFY(f.lab.document().isModified());
        QCOMPARE_LT(f.lab.preset().scene["pointer"].size(), live.size());

        Listener replay(parsePreset(formatPreset(f.lab.preset(), {}), {&f.type}, {}), f.alive);
        PassCosts costs;
        while (replay.strokes.size() < live.size())
            replay.step(costs);
        QCOMPARE(replay.strokes, live);
    }
};

QTEST_GUILESS_MAIN(PointerTest)
#include "pointer_test.moc"
