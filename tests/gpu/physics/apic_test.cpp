// The APIC transfer: what it keeps that PIC loses, and that it is as repeatable as FLIP.
#include "core/error.h"
#include "gpu/tank/tank_state.h"
#include "tests/support/checks.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <glm/geometric.hpp>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kApicCell = 0.05;
constexpr glm::dvec3 kSpinAxle(12, 12, 0); // cells
const QString kApic = R"("transfer.scheme": "apic")";

QString weightless(const QString& transfer)
{
    return transfer + R"(, "tank.size": [1.2, 1.2, 0.1], "grid.cell_size": 0.05, "time.step": 0.01,
                         "physics.gravity": [0, 0, 0])";
}

/// The thin tank cuts it to a disc.
const QString kDisc = R"("liquid": [{"shape": "sphere", "center": [0.6, 0.6, 0.05], "radius": 0.3}])";

template <typename Entry>
std::span<Entry> entriesOf(QByteArray& stream)
{
    return {reinterpret_cast<Entry*>(stream.data()), stream.size() / sizeof(Entry)};
}

/// Turns the water as a rigid body about the axle, at `rate` rad/s.
void setSpinning(TankRig& rig, double rate)
{
    rig.setVelocities(
        [&](const glm::dvec3& place) { return glm::cross({0, 0, rate * kApicCell}, place - kSpinAxle); });
}

double spinMomentum(const TankRig& rig)
{
    double sum = 0;
    for (const auto& [id, particle] : rig.particles())
        sum += glm::cross(particle.place - kSpinAxle, particle.velocity).z;
    return sum;
}

TankRig apicDamBreak(const QString& scatter)
{
    return {kApic + QString(R"(, "transfer.scatter": "%1", "tank.size": [0.9, 0.5, 0.35],
                               "grid.cell_size": 0.05, "time.step": 0.02)")
                        .arg(scatter),
            pool({0.3, 0.4, 0.2})};
}

} // namespace

class ApicTest : public QObject
{
    Q_OBJECT

private slots:
    void spinningWaterKeepsItsAngularMomentum()
    {
        const auto keptShare = [](const QString& transfer) {
            TankRig rig(weightless(transfer), kDisc);
            setSpinning(rig, 0.5);
            const double before = spinMomentum(rig);
            rig.runFor(1);
            return spinMomentum(rig) / before;
        };
        const double apic = keptShare(kApic);
        const double pic = keptShare(R"("transfer.flip_blend": 0)");
        qInfo("angular momentum after 100 steps: APIC %.1f%%, PIC %.1f%%", 100 * apic, 100 * pic);
        COMPARE_WITHIN(apic, 1.0, 0.05);
        QCOMPARE_GT(1 - pic, 10 * std::abs(1 - apic));
    }

    void stillWaterStaysStill()
    {
        TankRig rig(kApic + R"(, "tank.size": [0.28, 0.56, 0.28], "time.step": 0.0166)",
                    pool({1, 0.38, 1}) +
                        R"(, "probes": [{"name": "floor", "kind": "pressure", "at": [0.1, 0, 0.1]}])");
        rig.runFor(3);
        qInfo("RMS speed %.2f mm/s", 1000 * rig.rmsSpeed());
        COMPARE_RELATIVE(rig["floor_pa"], 1000 * 9.81 * 0.38, 0.01);
        QCOMPARE_LT(rig.rmsSpeed(), 0.002);
    }

    void bothScattersAndARestoredRunGiveTheSameBits()
    {
        TankRig tiled = apicDamBreak("tiled");
        const double energy = tiled["potential_energy_j"];
        tiled.step(15);
        const QByteArray halfWay = tiled.simulation.saveState();
        tiled.step(15);
        QCOMPARE_GT(tiled["center_x_m"], 0.4);
        QCOMPARE_LT(tiled["kinetic_energy_j"] + tiled["potential_energy_j"], energy);

        TankRig simple = apicDamBreak("simple");
        simple.step(30);
        QCOMPARE(simple.simulation.stateHash(), tiled.simulation.stateHash());

        TankRig restored = apicDamBreak("tiled");
        restored.simulation.restoreState(halfWay);
        restored.step(15);
        QCOMPARE(restored.simulation.stateHash(), tiled.simulation.stateHash());
    }

    void steepGradientsInSlowWaterDoNotOverflowTheSums()
    {
        TankRig rig(weightless(kApic), kDisc);
        auto state = tank::TankState::fromBytes(rig.simulation.saveState());
        std::ranges::fill(entriesOf<glm::vec3>(state.streams[2]), glm::vec3(0, 1000, 0));
        state.topSpeed = 1e-3F;
        rig.simulation.restoreState(state.toBytes());

        // The x velocity rises with y, so it is positive just above the disc and negative just below.
        const std::vector<float> faces = rig.field("faceVelocity");
        const tank::PageTable pages = rig.pages();
        for (int x = 11; x <= 13; ++x) {
            QVERIFY(faces[tank::planeIndex(0, pages.indexOf({x, 18, 0}))] > 1e-3 &&
                    faces[tank::planeIndex(0, pages.indexOf({x, 18, 0}))] < 1000);
            QVERIFY(faces[tank::planeIndex(0, pages.indexOf({x, 5, 0}))] < -1e-3 &&
                    faces[tank::planeIndex(0, pages.indexOf({x, 5, 0}))] > -1000);
        }
    }

    void flipHasNoGradientsAndRefusesAStateWithThem()
    {
        TankRig flip(weightless(R"("transfer.scheme": "flip")"), kDisc);
        TankRig apic(weightless(kApic), kDisc);
        QCOMPARE(tank::TankState::fromBytes(flip.simulation.saveState()).streams.size(), 2);
        QVERIFY_THROWS_EXCEPTION(Error, flip.simulation.restoreState(apic.simulation.saveState()));
    }
};

MENISCUS_GPU_TEST(ApicTest)
#include "apic_test.moc"
