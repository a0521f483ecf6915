// Fast water over solids that leave nooks smaller than a cell. Only a fine grid in 3D feeds one with enough
// particles.
#include "core/preset/preset_file.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

using namespace meniscus;

class NooksTest : public QObject
{
    Q_OBJECT

private slots:
    /// The toe of the ramp is undercut by about half of this cell, and the pillars' wakes meet on it.
    void aNookCollectsNoWater()
    {
        Preset preset = loadPreset("obstacle-course", {&tank::tankType()});
        applyAssignment(preset, "grid.cell_size=0.0125");
        applyAssignment(preset, "foam.enabled=false");
        test::TankRig rig(preset);
        float densest = 0;
        while (rig.time() < 0.6) {
            rig.step(5);
            const std::vector<float> full = rig.field("fullDensity");
            const std::vector<float> raw = rig.field("rawDensity");
            for (size_t cell = 0; cell < raw.size(); ++cell)
                densest = std::max(densest, raw[cell] * full[cell]);
        }
        qInfo("at most %.1f times the density of water", densest);
        QCOMPARE_LT(densest, tank::kMaxCrowding / 4);
    }
};

MENISCUS_GPU_TEST(NooksTest)
#include "nooks_test.moc"
