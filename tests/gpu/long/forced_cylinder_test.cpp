// A half-immersed cylinder that is forced to heave in deep water, against linear theory (Ursell 1949).
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

class ForcedCylinderTest : public QObject
{
    Q_OBJECT

private slots:
    void addedMassAndDampingAreThoseOfTheory_data()
    {
        QTest::addColumn<int>("cellsInRadius");
        QTest::addColumn<int>("stepsInPeriod");
        for (const int cells : {10, 20})
            for (const int steps : {80, 320})
                QTest::addRow("a/%d, T/%d", cells, steps) << cells << steps;
    }

    void addedMassAndDampingAreThoseOfTheory()
    {
        // The wall x = 0 is the plane of symmetry, and no wave is back from the far one in time.
        QFETCH(int, cellsInRadius);
        QFETCH(int, stepsInPeriod);
        const double a = 0.1;
        const double cell = a / cellsInRadius;
        const double rate = std::sqrt(9.81 / a);
        const double period = 2 * std::numbers::pi / rate;
        const double step = period / stepsInPeriod;
        const QStringList motion{kNamedIt, vectorField("swing", {0, a / 10, 0}),
                                 R"("frequency": )" + toText(1 / period)};
        const Curve force = record(sized({30 * a, 7 * a, 2 * cell}, cell, step),
                                   {.liquid = {slab({0, 0}, {30 * a, 6 * a})},
                                    .obstacles = {rod({0, 6 * a}, a, motion)},
                                    .probes = {kForceOnIt}},
                                   6 * period)["it_y_n"];

        glm::dvec2 parts(0); // in phase with the displacement, and with the velocity
        for (int i = 3 * stepsInPeriod + 1; i <= 6 * stepsInPeriod; ++i) {
            const double phase = rate * (force.x[i] - step / 2);
            parts += force.y[i] * glm::dvec2(std::sin(phase), std::cos(phase)) * 2.0 / (3.0 * stepsInPeriod);
        }
        parts /= 2 * cell * a / 10;
        const double unit = 1000 * std::numbers::pi * a * a / 4 * rate * rate;
        const double addedMass = (parts.x + 1000 * 9.81 * a) / unit;
        const double damping = -parts.y / unit;
        qInfo("added mass %.3f, damping %.3f", addedMass, damping);
        COMPARE_RELATIVE(addedMass, 0.605, 0.05);
        COMPARE_RELATIVE(damping, 0.396, 0.05);
    }
};

MENISCUS_GPU_TEST(ForcedCylinderTest)
#include "forced_cylinder_test.moc"
