// Viscous, capillary and turbulent flows against their exact answers, on the grids that the marks name.
#include "tests/support/checks.h"
#include "tests/support/liquids.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

class RealLiquidsTest : public QObject
{
    Q_OBJECT

private slots:
    void aCavityHasGhiasProfiles_data()
    {
        QTest::addColumn<double>("reynolds");
        QTest::addColumn<int>("column");
        QTest::newRow("100") << 100.0 << 1;
        QTest::newRow("400") << 400.0 << 2;
    }

    void aCavityHasGhiasProfiles()
    {
        SKIP_WITHOUT_MEASUREMENTS();
        QFETCH(double, reynolds);
        QFETCH(int, column);
        const double side = 0.64, speed = 1;
        const auto rows = measuredData("ghia_cavity.csv");
        SceneLists scene{.liquid = {slab({0, 0}, {side, side})},
                         .obstacles = {slab({-30, side}, {1, 1}, {vectorField("velocity", {speed, 0, 0})})}};
        for (size_t i = 1; i + 1 < rows.size(); ++i)
            scene.probes << probe("u" + QByteArray::number(i), "velocity",
                                  {side / 2, side * rows[i][0], kCell})
                         << probe("v" + QByteArray::number(i), "velocity",
                                  {side * rows[i][4], side / 2, kCell});
        Curves curves = record(
            sized({side, side + 0.04, kSlice}, kCell, 0.02, liquidOf(speed * side / reynolds, 0)), scene, 24);
        double worst = 0;
        for (size_t i = 1; i + 1 < rows.size(); ++i) {
            const double u = spreadAfter(curves[QString("u%1_x_m_s").arg(i)], 22).mean;
            const double v = spreadAfter(curves[QString("v%1_y_m_s").arg(i)], 22).mean;
            // The table leaves out a misprint.
            const double given = rows[i][4 + column];
            worst = std::max({worst, std::abs(u - rows[i][column]), given == 0 ? 0 : std::abs(v - given)});
        }
        qInfo("up to %.3f of the lid's speed", worst);
        QCOMPARE_LE(worst, 0.03);
    }

    void aWaveFadesAsProsperettiSays_data()
    {
        QTest::addColumn<bool>("isCapillary");
        QTest::addColumn<double>("share");
        QTest::addColumn<int>("column");
        for (const bool isCapillary : {false, true})
            for (const auto& [share, column] : {std::pair(0.01, 3), {0.1, 5}, {1, 7}})
                QTest::addRow("%s %g", isCapillary ? "capillary" : "gravity", share)
                    << isCapillary << share << column;
    }

    void aWaveFadesAsProsperettiSays()
    {
        SKIP_WITHOUT_MEASUREMENTS();
        QFETCH(bool, isCapillary);
        QFETCH(double, share);
        QFETCH(int, column);
        const double error = rmsError(fadingWave(64, share, isCapillary, 20),
                                      measuredCurve("exact_prosperetti_wave.csv", column), 19.9);
        qInfo("RMS error %.4f", error);
        COMPARE_TO_MISSED_MARK(error, 0.03, isCapillary && share < 0.1 ? 0.075 : 0.03);
    }

    void aDropRestsAtLaplacesPressure()
    {
        const double radius = 0.12, tension = 10, speed = std::sqrt(tension / (1000 * radius));
        const glm::dvec3 middle(0.173, 0.17, 0.168);
        Curves curves =
            record(sized(glm::dvec3(0.34), kCell, 0.05, liquidOf(1e-6, tension) + kWeightless),
                   {.liquid = {ball(middle, radius)}, .probes = {probe("in", "pressure", middle)}},
                   4 * radius / speed);
        const double pressure = spreadAfter(curves["in_pa"], 0.5).mean,
                     fastest = highestOf(curves["max_speed_m_s"]);
        qInfo("%.4f of the pressure, and speeds of up to %.4f, last %.4f", pressure * radius / (2 * tension),
              fastest / speed, curves["max_speed_m_s"].y.back() / speed);
        COMPARE_RELATIVE(pressure, 2 * tension / radius, 0.03);
        QCOMPARE_LE(fastest / speed, 0.02);
    }

    void aDropRingsAndFades()
    {
        // The roots of Chandrasekhar's equation at an Ohnesorge number of 0.05.
        const double radius = 0.12, tension = 10, time = std::sqrt(1000 * std::pow(radius, 3) / tension);
        const double period = 2 * std::numbers::pi * time / 2.7985, decay = 0.21874 / time;
        const Ringing ringing = ringingOfDrop(radius, 0.05 * radius * radius / time, tension, false);
        qInfo("%.4f of the period, and %.3f of the decay", ringing.period / period, ringing.decay / decay);
        COMPARE_RELATIVE(ringing.period, period, 0.03);
        COMPARE_RELATIVE(ringing.decay, decay, 0.15);
    }

    void aDropOnAFloorIsACap_data()
    {
        QTest::addColumn<double>("degrees");
        QTest::newRow("60°") << 60.0;
        QTest::newRow("120°") << 120.0;
    }

    void aDropOnAFloorIsACap()
    {
        QFETCH(double, degrees);
        const double height = heightOverCap(0.12, degrees, 0, false);
        qInfo("%.3f of its height", height);
        COMPARE_WITHIN(height, 1, 0.07);
    }

    void aChannelTakesItsNormalDepth_data()
    {
        QTest::addColumn<double>("roughness");
        QTest::addColumn<double>("bed");
        QTest::newRow("gravel") << 0.01 << 0.0;
        QTest::newRow("concrete, off the grid's lines") << 0.001 << 0.047;
        QTest::newRow("glass") << 1e-6 << 0.0;
    }

    void aChannelTakesItsNormalDepth()
    {
        // Gravity leans in place of the bed. A wrong drag would tilt the surface, so the depth that the flow
        // tends to follows from that tilt.
        QFETCH(double, roughness);
        QFETCH(double, bed);
        const double depth = 0.2, speed = 0.8, length = 24, cell = 0.02;
        double root = 0.1;
        for (int i = 0; i < 20; ++i)
            root = -0.5 / std::log10(roughness / (14.8 * depth) + 2.51e-6 / (4 * depth * speed * root));
        const double slope = root * root * speed * speed / (8 * kGravity * depth);
        SceneLists scene{
            .liquid = {slab({0, bed}, {length, bed + depth}, {vectorField("velocity", {speed, 0, 0})})},
            .probes = {probe("up", "height", {12, 0, cell}), probe("down", "height", {22, 0, cell})}};
        if (bed > 0)
            scene.obstacles = {slab({-1, -1}, {length + 1, bed})};
        Curves curves =
            record(sized({length, 0.36, 2 * cell}, cell, 0.02,
                         channelOf(speed * depth * 2 * cell, depth) + knob("physics.roughness", roughness) +
                             gravityOf({kGravity * slope, -kGravity, 0})),
                   scene, 70);
        const double up = spreadAfter(curves["up_m"], 50).mean, down = spreadAfter(curves["down_m"], 50).mean,
                     mean = (up + down) / 2;
        const double friction =
            slope + (up - down) / 10 * (1 - std::pow(speed * depth, 2) / (kGravity * std::pow(mean, 3)));
        const double normal = mean * std::cbrt(friction / slope);
        qInfo("%.3f and %.3f of the normal depth, on the way to %.3f", up / depth, down / depth,
              normal / depth);
        COMPARE_RELATIVE(normal, depth, 0.1);
    }
};

MENISCUS_GPU_TEST(RealLiquidsTest)
#include "real_liquids_test.moc"
