// Foam, spray and bubbles: where they arise, how they move, and that the water doesn't notice.
#include "gpu/picture.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "tests/support/flume.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::tank;
using test::TankRig;

namespace {

constexpr double kFoamCell = 0.05;
constexpr double kFoamStep = 0.01;

/// A dam that breaks over a block. Times go with the root of `scale`.
Preset foamingDam(bool hasFoam, double scale = 1)
{
    const auto list = [&](double x, double y, double z) {
        return test::listText(scale * glm::dvec3(x, y, z));
    };
    return test::tankPreset(
        QString(R"("tank.size": %1, "grid.cell_size": %2, "time.step": %3, "foam.enabled": %4)")
            .arg(list(1, 0.8, 0.2))
            .arg(kFoamCell * scale)
            .arg(kFoamStep * std::sqrt(scale))
            .arg(hasFoam ? "true" : "false"),
        test::pool(scale * glm::dvec3(0.4, 0.6, 0.2)) +
            QString(R"(, "obstacles": [{"shape": "box", "min": %1, "max": %2}])")
                .arg(list(0.7, -0.1, -0.1), list(0.8, 0.1, 0.3)));
}

/// By their place in the pool.
std::map<uint, Fleck> livingFlecks(const TankRig& rig)
{
    const gpu::Bindings pool = rig.simulation.foam().pool();
    const QByteArray counts = gpu::download(test::device(), pool["fleckCounts"]);
    const QByteArray bytes = gpu::download(test::device(), pool["flecks"]);
    std::map<uint, Fleck> living;
    for (uint i = 0; i < gpu::viewAs<FleckCounts>(counts).front().used; ++i)
        if (const Fleck& fleck = gpu::viewAs<Fleck>(bytes)[i]; fleck.life > 0)
            living[i] = fleck;
    return living;
}

} // namespace

class FoamTest : public QObject
{
    Q_OBJECT

private slots:
    void calmWaterAndAFallingBallMakeNone()
    {
        const QString knobs = R"("tank.size": [0.4, 1.2, 0.4], "grid.cell_size": 0.05, "foam.enabled": true)";
        for (const QString& scene :
             {test::pool({0.4, 0.3, 0.4}),
              QString(R"("liquid": [{"shape": "sphere", "center": [0.2, 1, 0.2], "radius": 0.15}])")}) {
            TankRig rig(knobs, scene);
            rig.runFor(0.35);
            QVERIFY(livingFlecks(rig).empty());
        }
    }

    void aSavedStateHoldsEveryFleck()
    {
        TankRig saved(foamingDam(true));
        saved.step(50);
        TankRig restored(foamingDam(true));
        restored.simulation.restoreState(saved.simulation.saveState());
        const auto flecks = livingFlecks(saved);
        QCOMPARE_GT(flecks.size(), 50);
        QVERIFY(std::ranges::equal(flecks, livingFlecks(restored), [](const auto& a, const auto& b) {
            return gpu::bytesOf(a.second) == gpu::bytesOf(b.second);
        }));
    }

    void theFlecksDontDependOnWhichPagesTheBlocksHave()
    {
        // The plain path has the same water, and a page for every block.
        Preset preset = foamingDam(true);
        preset.knobs["tank.size"] = QList<double>{2, 1.6, 0.2};
        TankRig sparse(preset);
        preset.knobs["transfer.scatter"] = QString("simple");
        TankRig whole(preset);
        sparse.step(60);
        whole.step(60);
        QCOMPARE(sparse.simulation.stateHash(), whole.simulation.stateHash());
        QCOMPARE_GT(livingFlecks(sparse).size(), 50);
        QCOMPARE(sparse.simulation.foam().save(), whole.simulation.foam().save());
    }

    void foamLeavesByAnOutlet()
    {
        TankRig rig(
            R"("tank.size": [0.6, 0.4, 0.2], "grid.cell_size": 0.05, "time.step": 0.02, "foam.enabled": true, "foam.max": 1)" +
                test::channelOf(0.02, 0.2),
            R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.6, 0.2, 0.2], "velocity": [0.5, 0, 0]}])");
        const gpu::Bindings pool = rig.simulation.foam().pool();
        test::device().upload(pool["flecks"], gpu::bytesOf(Fleck{{11, 1, 2}, 1, {}, 0xff00}));
        test::device().upload(pool["fleckCounts"], gpu::bytesOf(FleckCounts{1, 1}));
        rig.step(3);
        QCOMPARE(livingFlecks(rig).size(), 1);
        rig.step(6);
        QVERIFY(livingFlecks(rig).empty());
    }

    void aFullPoolLosesTheSameFlecksEveryTime_data()
    {
        QTest::addColumn<int>("capacity");
        QTest::newRow("filled in some steps") << 300;
        QTest::newRow("filled in one") << 7;
    }

    void aFullPoolLosesTheSameFlecksEveryTime()
    {
        QFETCH(const int, capacity);
        Preset preset = foamingDam(true);
        preset.knobs["foam.max"] = double(capacity);
        TankRig straight(preset);
        straight.step(45);
        TankRig resumed(preset);
        resumed.simulation.restoreState(straight.simulation.saveState());
        for (int step = 0; step < 20; ++step) {
            straight.step();
            resumed.step();
            QCOMPARE(resumed.simulation.foam().save(), straight.simulation.foam().save());
        }
        const QByteArray pool = straight.simulation.foam().save();
        QCOMPARE_GT(gpu::viewAs<FleckCounts>(pool).front().made, 2u * capacity);
        QCOMPARE_GT(std::ssize(livingFlecks(straight)), capacity / 2);
    }

    void aDamBreakFoamsAlikeAtAnyScaleAndTheWaterIsUnchanged()
    {
        TankRig plain(foamingDam(false));
        TankRig foaming(foamingDam(true));
        TankRig large(foamingDam(true, 16));
        TankRig switched(foamingDam(false));
        switched.step(20);
        switched.set("foam.enabled=true");
        switched.step(40);
        for (TankRig* rig : {&plain, &foaming, &large})
            rig->step(60);
        QVERIFY(plain.simulation.foam().pool().isEmpty());
        for (TankRig* rig : {&foaming, &switched}) {
            QCOMPARE(rig->simulation.stateHash(), plain.simulation.stateHash());
            QCOMPARE(gpu::bytesOfAll(rig->simulation.measure()), gpu::bytesOfAll(plain.simulation.measure()));
            QVERIFY(livingFlecks(*rig).size() > 100);
        }
        QCOMPARE_LT(std::abs(double(livingFlecks(large).size()) / double(livingFlecks(foaming).size()) - 1),
                    0.15);

        const auto before = livingFlecks(foaming);
        foaming.step();
        std::array<int, 3> kinds{};
        for (const auto& [i, fleck] : livingFlecks(foaming)) {
            const glm::dvec3 at = glm::dvec3(fleck.place) * kFoamCell;
            QVERIFY(at.x < 0.7001 || at.x > 0.7999 || at.y > 0.0999);
            if (!before.contains(i) || before.at(i).traits != fleck.traits)
                continue;
            ++kinds.at(fleck.traits & 255);
            QCOMPARE_LT(fleck.life, before.at(i).life);
            if ((fleck.traits & 255) == kSprayFleck)
                QCOMPARE_LT(std::abs(fleck.velocity.y - before.at(i).velocity.y + 9.81 * kFoamStep), 1e-4);
        }
        QVERIFY(std::ranges::min(kinds) > 0);
    }

    void aBubbleRisesRidesTheSurfaceAndFades()
    {
        TankRig rig(R"("tank.size": [0.2, 0.4, 0.2], "grid.cell_size": 0.05, "time.step": 0.02,
                       "foam.enabled": true, "foam.max": 1)",
                    test::pool({0.2, 0.2, 0.2}));
        const gpu::Bindings pool = rig.simulation.foam().pool();
        test::device().upload(pool["flecks"], gpu::bytesOf(Fleck{{2, 2, 2}, 1, {}, 0xff00}));
        test::device().upload(pool["fleckCounts"], gpu::bytesOf(FleckCounts{1, 1}));
        rig.step();
        QCOMPARE(livingFlecks(rig).at(0).traits & 255, kBubbleFleck);
        rig.runFor(0.6);
        QCOMPARE(livingFlecks(rig).at(0).traits & 255, kFoamFleck);
        QCOMPARE_LT(std::abs(livingFlecks(rig).at(0).place.y * kFoamCell - 0.2), 0.1 * kFoamCell);
        rig.runFor(0.8);
        QVERIFY(livingFlecks(rig).empty());
    }

    void flecksShowInEitherThemeUnlessASolidOrTheCutHidesThem()
    {
        Preset preset = test::tankPreset(
            R"("tank.size": [1, 1, 1], "grid.cell_size": 0.1, "camera.yaw": 0, "camera.pitch": 0,
               "foam.enabled": true, "foam.max": 100)",
            R"("obstacles": [{"shape": "box", "min": [0.2, 0.2, 0.4], "max": [0.8, 0.8, 0.5]}])");
        const TankSimulation simulation(test::device(), preset);
        TankRenderer renderer(test::device(), simulation);
        gpu::Picture picture(test::device(), {100, 100});
        const auto lightnessWithFlecksAt = [&](float z, uint count, bool dark = true) {
            const gpu::Bindings pool = simulation.foam().pool();
            test::device().upload(pool["flecks"],
                                  gpu::bytesOfAll(std::vector(100, Fleck{{5, 5, z}, 1, {}, kFoamFleck})));
            test::device().upload(pool["fleckCounts"], gpu::bytesOf(FleckCounts{count, count}));
            picture.draw(renderer, preset, {.dark = dark});
            return picture.image(false).pixelColor(50, 50).lightness();
        };
        const int bare = lightnessWithFlecksAt(8, 0);
        QCOMPARE_GT(lightnessWithFlecksAt(8, 100), bare + 10);
        QCOMPARE(lightnessWithFlecksAt(2, 100), bare);
        preset.knobs["clip.axis"] = QString("z");
        preset.knobs["clip.position"] = 0.7;
        const int cut = lightnessWithFlecksAt(8, 0);
        QCOMPARE(lightnessWithFlecksAt(8, 100), cut);

        // With the solid cut away, they stand against the background.
        preset.knobs["clip.position"] = 0.3;
        QCOMPARE_LT(lightnessWithFlecksAt(2, 30, false), lightnessWithFlecksAt(2, 0, false) - 20);
    }
};

MENISCUS_GPU_TEST(FoamTest)
#include "foam_test.moc"
