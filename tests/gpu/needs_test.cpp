// What the inspector says that a tank would need is what the tank then takes.
#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "gpu/tank/tank_module.h"
#include "tests/support/test_device.h"

#include <rhi/qrhi.h>

using namespace meniscus;

class NeedsTest : public QObject
{
    Q_OBJECT

private slots:
    void theForecastIsWhatTheRestartTakes()
    {
        const gpu::Modules modules{tank::tankModule()};
        gpu::DeviceFactory factory(test::device(), modules);
        Lab lab(gpu::typesOf(modules), loadPreset("dam-break", gpu::typesOf(modules)));
        lab.attach(factory);
        QVERIFY(lab.forecast({{"grid.cell_size", 2e-4}}).refusal.contains("Raise grid.cell_size"));

        const Values finer{{"grid.cell_size", 0.02}};
        const QStringList needs = lab.forecast(finer).needs;
        QCOMPARE(needs.value(0), "80×50×30 cells");
        QCOMPARE(needs.value(1), "255,360 particles"); // 28×38×30 cells of 8
        QVERIFY(lab.setKnobs(finer));
        const double megabytes = double(test::device().allocatedBytes()) / 1e6;
        QCOMPARE_LT(std::abs(needs.value(2).remove(" MB").toDouble() / megabytes - 1), 0.05);

        QVERIFY(lab.setKnobs({{"foam.enabled", true}, {"random.seed", 2.0}}));
        const double withFoam = double(test::device().allocatedBytes()) / 1e6;
        QCOMPARE_GT(withFoam, 1.2 * megabytes);
        QCOMPARE_LT(std::abs(lab.forecast({}).needs.value(2).remove(" MB").toDouble() / withFoam - 1), 0.05);
    }

    void aResetFreesTheOldTankBeforeItMakesTheNew()
    {
        gpu::Modules modules{tank::tankModule()};
        std::vector<quint64> heldBefore;
        modules[0].makeSimulation = [&, make = modules[0].makeSimulation](gpu::Device& device,
                                                                          const Preset& preset) {
            heldBefore.push_back(device.rhi().statistics().usedBytes);
            return make(device, preset);
        };
        gpu::DeviceFactory factory(test::device(), modules);
        Lab lab(gpu::typesOf(modules), loadPreset("dam-break", gpu::typesOf(modules)));
        lab.attach(factory);
        const auto tank = quint64(test::device().allocatedBytes());
        QCOMPARE_GE(test::device().rhi().statistics().usedBytes, heldBefore.front() + tank);
        QVERIFY(lab.reset());
        QCOMPARE_LT(heldBefore.back(), heldBefore.front() + tank / 10);
    }
};

MENISCUS_GPU_TEST(NeedsTest)
#include "needs_test.moc"
