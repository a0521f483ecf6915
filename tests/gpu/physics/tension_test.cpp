// Capillary flows in slices that have exact answers.
#include "tests/support/checks.h"
#include "tests/support/liquids.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

class TensionTest : public QObject
{
    Q_OBJECT

private slots:
    void aDropRestsAtLaplacesPressure_data() { addSeeds(1); }

    void aDropRestsAtLaplacesPressure()
    {
        Draw draw;
        const double radius = 0.12, tension = 10, speed = std::sqrt(tension / (1000 * radius));
        const glm::dvec3 middle(draw(0.17, 0.19), draw(0.17, 0.19), kCell);
        Curves curves =
            record(sized({0.36, 0.36, kSlice}, kCell, 0.05, liquidOf(1e-6, tension) + kWeightless),
                   {.liquid = {rod(middle, radius)}, .probes = {probe("in", "pressure", middle)}},
                   4 * radius / speed);
        const double pressure = spreadAfter(curves["in_pa"], 0.5).mean,
                     fastest = highestOf(curves["max_speed_m_s"]);
        qInfo("%.4f of the pressure, and speeds of up to %.4f, last %.4f", pressure * radius / tension,
              fastest / speed, curves["max_speed_m_s"].y.back() / speed);
        COMPARE_RELATIVE(pressure, tension / radius, 0.03);
        COMPARE_TO_MISSED_MARK(fastest / speed, 0.02, 0.025);
    }

    void aDropRingsAtRayleighsPeriod()
    {
        SKIP_UNLESS_LONG();
        const double radius = 0.12, tension = 10;
        const double exact = 2 * std::numbers::pi * std::sqrt(1000 * std::pow(radius, 3) / (6 * tension));
        const Ringing ringing = ringingOfDrop(radius, 1e-6, tension, true);
        qInfo("%.4f of the period, and it loses %.3f in each", ringing.period / exact, ringing.decay * exact);
        COMPARE_RELATIVE(ringing.period, exact, 0.03);
        COMPARE_WITHIN(ringing.decay * exact, 0, 0.1);
    }

    void aDropOnAFloorTakesItsContactAngle_data()
    {
        QTest::addColumn<double>("degrees");
        QTest::addColumn<double>("floor");
        if (isLongRun())
            QTest::newRow("60°") << 60.0 << 0.0;
        if (isLongRun())
            QTest::newRow("120°") << 120.0 << 0.0;
        QTest::newRow("60° on a solid") << 60.0 << 0.023;
        if (isLongRun())
            QTest::newRow("120° on a solid") << 120.0 << 0.027;
    }

    void aDropOnAFloorTakesItsContactAngle()
    {
        QFETCH(double, degrees);
        QFETCH(double, floor);
        const double height = heightOverCap(0.1, degrees, floor, true);
        qInfo("%.3f of the cap's height", height);
        COMPARE_WITHIN(height, 1, 0.07);
    }

    void aDropHangsOnASlowTap()
    {
        // The mouth can hold twice the tension, and this is half of that.
        const double tension = 20, speed = 0.04, width = 0.06, mouth = 0.163;
        TankRig rig(sized({0.16, 0.2, kSlice}, kCell, 0.05, liquidOf(1e-6, tension)),
                    SceneLists{.liquid = {rod({0.08, mouth}, width / 2)},
                               .inflows = {slab({0.05, mouth}, {0.05 + width, 0.2},
                                                {vectorField("velocity", {0, -speed, 0})})}}
                        .text());
        rig.runFor((tension / (1000 * kGravity) - std::numbers::pi * width * width / 8) / (width * speed));
        double lowest = mouth;
        for (const auto& [id, particle] : rig.particles())
            lowest = std::min(lowest, particle.place.y * kCell);
        qInfo("it hangs down by %.1f mm", 1000 * (mouth - lowest));
        QCOMPARE_LE(mouth - lowest, width);
    }

    void aDropOfAFewCellsStaysWhole()
    {
        const double radius = 0.02;
        TankRig rig(sized({0.24, 0.24, kSlice}, kCell, 0.05, liquidOf(1e-6, 20) + kWeightless),
                    SceneLists{.liquid = {rod({0.122, 0.123}, radius)}}.text());
        rig.runFor(0.5);
        const glm::dvec3 moments = secondMoments(rig);
        COMPARE_RELATIVE(moments.x + moments.y, radius * radius / 2, 0.15);
    }

    void liquidClimbsASlotAndHangsOnItsWall_data()
    {
        QTest::addColumn<double>("degrees");
        QTest::addColumn<double>("thickness");
        QTest::newRow("it wets") << 45.0 << 0.04;
        QTest::newRow("it beads at a thin wall") << 130.0 << 0.001;
    }

    void liquidClimbsASlotAndHangsOnItsWall()
    {
        SKIP_UNLESS_LONG();
        // A plate parts the tank into a narrow slot and a wide one.
        QFETCH(double, degrees);
        QFETCH(double, thickness);
        const double tension = 20, narrow = 0.063, wide = 0.4 - narrow - thickness, foot = 0.06;
        const auto between = [](const char* name, double from, double to) {
            return QString(R"({"name": "%1", "kind": "volume", %2, %3})")
                .arg(name, vectorField("min", {from, 0.08, 0}), vectorField("max", {to, 1, kSlice}));
        };
        Curves curves = record(sized({0.4, 0.26, kSlice}, kCell, 0.05, liquidOf(1e-3, tension, degrees)),
                               {.liquid = {slab({0, 0}, {0.4, 0.15})},
                                .obstacles = {slab({narrow, foot}, {narrow + thickness, 1}, {kNamedIt})},
                                .probes = {between("narrow", 0, 0.06),
                                           between("wide", narrow + thickness + 0.007, 0.4), kForceOnIt}},
                               2);
        const double pull = tension * std::cos(glm::radians(degrees)),
                     exact = 2 * pull / (1000 * kGravity) * (1 / narrow - 1 / wide);
        const double level = spreadAfter(curves["wide_m3"], 1.5).mean / (kSlice * (wide - 0.007));
        const double rise = spreadAfter(curves["narrow_m3"], 1.5).mean / (kSlice * 0.06) - level;
        const double lift = thickness * (1000 * kGravity * (level + 0.08 - foot) - 2 * pull / wide);
        const double hung = (lift - spreadAfter(curves["it_y_n"], 1.5).mean / kSlice) / 2;
        qInfo("%.3f of Jurin's rise, and %.3f of the pull", rise / exact, hung / pull);
        COMPARE_RELATIVE(rise, exact, 0.1);
        COMPARE_RELATIVE(hung, pull, 0.15);
    }
};

MENISCUS_GPU_TEST(TensionTest)
#include "tension_test.moc"
