// Bodies in a dry tank fall, spin, slide, roll, bounce and stack as mechanics says.
#include "tests/support/checks.h"
#include "tests/support/dry_tank.h"
#include "tests/support/mesh_files.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kG = 9.81;

QString drum(const glm::dvec3& from, const glm::dvec3& to, double radius, const QStringList& more)
{
    return QString(R"({"shape": "cylinder", %1})")
        .arg((QStringList{vectorField("from", from), vectorField("to", to), numberField("radius", radius)} +
              more)
                 .join(','));
}

/// 0.2 m each way, round a point.
QString piece(const QString& kind, const glm::dvec3& middle, const QStringList& more)
{
    const glm::dvec3 half(0.1), up(0, 0.1, 0), along(0, 0, 0.1);
    return kind == "box"      ? box(middle - half, middle + half, more)
           : kind == "mesh"   ? meshOf(objBox(middle - half, middle + half), more)
           : kind == "ball"   ? ball(middle, 0.1, more)
           : kind == "roller" ? drum(middle - along, middle + along, 0.1, more)
                              : drum(middle - up, middle + up, 0.1, more);
}

/// Its top passes through (1, 1), and falls towards +x. Returns the way down it, and that out of it.
glm::dmat2x3 addSlope(SceneLists& scene, double degrees, bool isMesh)
{
    const glm::dmat3 turn = tank::turnAbout({0, 0, -glm::radians(degrees)});
    const glm::dvec3 middle = glm::dvec3(1) - 0.1 * turn[1], half(0.8, 0.1, 0.3);
    const QStringList turned{vectorField("rotation", {0, 0, -degrees})};
    scene.obstacles << (isMesh ? meshOf(objBox(middle - half, middle + half), turned)
                               : box(middle - half, middle + half, turned));
    return {turn[0], turn[1]};
}

} // namespace

class ContactTest : public QObject
{
    Q_OBJECT

private slots:
    void aThrownBodyFollowsTheParabolaFromItsRelease()
    {
        DryTank tank(
            {.bodies = {piece("box", {0.5, 1, 1},
                              asBody(500, {vectorField("velocity", {1, 2, 0.5}), R"("start": 0.2)"}))}});
        tank.runFor(0.2);
        QCOMPARE(tank.body().center.y, 1.0);
        tank.runFor(0.4);
        QCOMPARE_LE(glm::distance(tank.body().center, {0.9, 1.8 - kG * 0.08, 1.2}), 1e-6);
    }

    void lockedFreedomsStayPut()
    {
        DryTank tank(
            {.bodies = {piece("box", {1, 1, 1},
                              asBody(500, {vectorField("velocity", {1, 2, 3}),
                                           vectorField("spin", {50, 60, 70}), R"("free": ["x", "rz"])"}))}});
        tank.runFor(0.4);
        QCOMPARE_LE(glm::distance(tank.body().center, {1.4, 1, 1}), 1e-6);
        QCOMPARE_LE(glm::distance(glm::degrees(tank.body().angles), {0, 0, 28}), 1e-4);
    }

    void aTurnAboutAnyAxisIsCountedWithoutJumps()
    {
        for (int axis = 0; axis < 3; ++axis) {
            const glm::dvec3 spin = glm::dmat3(-450)[axis];
            DryTank tank({.bodies = {piece("box", {1, 1, 1}, asBody(500, {vectorField("spin", spin)}))}},
                         kWeightless);
            tank.runFor(2);
            QCOMPARE_LE(glm::distance(glm::degrees(tank.body().angles), 2.0 * spin), 1e-3);
        }
    }

    void aTumblingBrickKeepsItsAngularMomentumAndItsEnergy()
    {
        DryTank tank({.bodies = {box({0.8, 0.9, 0.95}, {1.2, 1.1, 1.05},
                                     asBody(500, {vectorField("spin", {20, 400, 10})}))}},
                     kWeightless);
        const auto momentum = [&] {
            return massOf(tank.setup.scene.bodies[0], tank.body().turn) * tank.body().motion;
        };
        const tank::Six before = momentum();
        const double energy = dot(before, tank.body().motion);
        double leastUpright = 1;
        for (int i = 0; i < 1000; ++i) {
            tank.step();
            leastUpright = std::min(leastUpright, tank.body().turn[1].y);
        }
        QCOMPARE_LE(leastUpright, -0.9); // its middle axis is unstable
        QCOMPARE_LE(glm::distance(momentum().angular, before.angular), 1e-9);
        COMPARE_RELATIVE(dot(momentum(), tank.body().motion), energy, 2e-3);
    }

    void aWeightlessBodyStaysWhereItIsWhileTheTankMovesRoundIt()
    {
        DryTank tank(
            {.bodies = {box({1.3, 0.9, 0.9}, {1.6, 1.1, 1.1}, asBody(500))}},
            kWeightless +
                R"(, "motion.roll": 15, "motion.sway": 0.1, "motion.frequency": 0.5, "motion.phase": 90)");
        tank.runFor(1); // from one end of its swing to the other
        const auto turned = [](double degrees) { return tank::turnAbout({0, 0, glm::radians(degrees)}); };
        const glm::dvec3 outside = turned(15) * glm::dvec3(0.45, 1, 0) + glm::dvec3(0.1, 0, 0);
        QCOMPARE_LE(glm::distance(tank.body().center,
                                  turned(15) * (outside + glm::dvec3(0.1, 0, 0)) + glm::dvec3(1, 0, 1)),
                    1e-3);
        COMPARE_WITHIN(glm::degrees(tank.body().angles.z), 30, 0.01);
    }

    void onASlopeItSticksSlidesOrRolls_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("friction");
        QTest::addColumn<double>("acceleration");
        QTest::addColumn<bool>("isOnMesh");
        const double sine = std::sin(glm::radians(20.0)), cosine = std::cos(glm::radians(20.0));
        for (const bool isOnMesh : {false, true}) {
            const char* ground = isOnMesh ? "a mesh" : "a box";
            for (const char* kind : {"box", "mesh", "drum"}) {
                QTest::addRow("%s sticks on %s", kind, ground) << kind << 0.4 << 0.0 << isOnMesh;
                QTest::addRow("%s slides on %s", kind, ground)
                    << kind << 0.2 << sine - 0.2 * cosine << isOnMesh;
            }
            QTest::addRow("ball rolls on %s", ground) << "ball" << 0.5 << sine * 5 / 7 << isOnMesh;
            QTest::addRow("roller rolls on %s", ground) << "roller" << 0.5 << sine * 2 / 3 << isOnMesh;
        }
    }

    void onASlopeItSticksSlidesOrRolls()
    {
        QFETCH(QString, kind);
        QFETCH(double, friction);
        QFETCH(double, acceleration);
        QFETCH(bool, isOnMesh);
        SceneLists scene;
        const glm::dmat2x3 ways = addSlope(scene, 20, isOnMesh);
        const glm::dvec3 start = glm::dvec3(1) + ways * glm::dvec2(-0.4, 0.1);
        QStringList more{numberField("friction", friction)};
        if (kind != "ball")
            more << vectorField("rotation", {0, 0, -20});
        scene.bodies << piece(kind, start, asBody(700, more));
        DryTank tank(scene);
        tank.runFor(0.6);
        const glm::dvec2 moved = (tank.body().center - start) * ways;
        COMPARE_WITHIN(moved.x, acceleration * kG * 0.18, 1e-4 + 0.01 * acceleration * kG * 0.18);
        COMPARE_WITHIN(moved.y, 0, 2e-4);
    }

    void aTallBoxTumblesWhereAFlatOneStays()
    {
        for (const double height : {0.2, 0.4}) { // its width is 0.1, and tan 20° is 0.36
            SceneLists scene;
            const glm::dvec3 middle = glm::dvec3(1) + addSlope(scene, 20, false)[1] * (height / 2),
                             half(0.05, height / 2, 0.1);
            scene.bodies << box(middle - half, middle + half,
                                asBody(700, {R"("friction": 1)", vectorField("rotation", {0, 0, -20})}));
            DryTank tank(scene);
            tank.runFor(2);
            COMPARE_WITHIN(glm::degrees(tank.body().angles.z), height > 0.3 ? -90 : 0, 0.1);
        }
    }

    void aBallBouncesToTheSquareOfItsRestitution()
    {
        for (const double restitution : {0.0, 0.5, 0.9}) {
            DryTank tank({.bodies = {piece("ball", {1, 1.1, 1},
                                           asBody(500, {numberField("restitution", restitution)}))}},
                         {}, 0.002);
            tank.runFor(0.47);
            double highest = 0;
            for (int i = 0; i < 300; ++i) {
                tank.step();
                highest = std::max(highest, tank.body().center.y - 0.1);
            }
            COMPARE_WITHIN(highest, restitution * restitution, 0.01);
        }
    }

    void bodiesThatCollideKeepTheirMomentum_data() { addSeeds(6); }
    void bodiesThatCollideKeepTheirMomentum()
    {
        Draw draw;
        const QStringList kinds{"box", "mesh", "drum", "ball"};
        SceneLists scene;
        for (const int side : {-1, 1}) {
            const QString& kind = kinds[int(draw(0, 3.999))];
            QStringList more{vectorField("velocity", {-side * draw(0.5, 1), 0, 0})};
            if (kind != "ball")
                more << vectorField("rotation", {draw(0, 90), draw(0, 90), draw(0, 90)});
            scene.bodies << piece(kind, {1 + 0.2 * side, draw(0.95, 1.05), draw(0.95, 1.05)},
                                  asBody(draw(100, 2000), more, side < 0 ? "a" : "b"));
        }
        DryTank tank(scene, kWeightless);
        double energy = 0;
        const auto total = [&] {
            tank::Six sum;
            energy = 0;
            for (size_t i = 0; i < 2; ++i) {
                const tank::Six own =
                    massOf(tank.setup.scene.bodies[i], tank.body(i).turn) * tank.body(i).motion;
                sum += tank::actingAt(tank.body(i).center - 1.0, own.linear) + tank::Six{{}, own.angular};
                energy += dot(own, tank.body(i).motion);
            }
            return sum;
        };
        const tank::Six before = total();
        const double energyBefore = energy;
        tank.runFor(0.4);
        QCOMPARE_LE(glm::distance(total().linear, before.linear), 1e-9);
        QCOMPARE_LE(glm::distance(total().angular, before.angular), 1e-3);
        QCOMPARE_LT(energy, 0.97 * energyBefore);
    }

    void aStackStandsStill_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("twist");
        QTest::addColumn<double>("topDensity");
        for (const char* kind : {"box", "mesh", "drum"})
            for (const int twist : {0, 35})
                QTest::addRow("%s, twisted by %d", kind, twist) << kind << double(twist) << 500.0;
        QTest::newRow("with a heavy top") << "box" << 0.0 << 20000.0;
    }

    void aStackStandsStill()
    {
        QFETCH(QString, kind);
        QFETCH(double, twist);
        QFETCH(double, topDensity);
        SceneLists scene;
        for (int i = 0; i < 6; ++i)
            scene.bodies << piece(kind, {1, 0.1 + 0.202 * i, 1},
                                  asBody(i == 5 ? topDensity : 500,
                                         {vectorField("rotation", {0, twist * i, 0})},
                                         QString("b%1").arg(i)));
        DryTank tank(scene, {}, 0.008);
        tank.runFor(1.5);
        const glm::dvec3 settled = tank.body(5).center;
        QCOMPARE_LE(glm::distance(settled, {1, 1.1, 1}), 1e-3); // a twentieth of a cell
        tank.runFor(1.5);
        QCOMPARE_LE(glm::distance(tank.body(5).center, settled), 1e-4);
        QCOMPARE_LE(glm::length(tank.body(5).motion.linear), 1e-3);
    }

    void inASliceBodiesStackThroughTheSides()
    {
        DryTank tank(
            {.obstacles = {box({0.5, 0, 0}, {1.5, 0.2, 0.04})},
             .bodies = {slab({0.8, 0.21}, {1.2, 0.31}, asBody(500, {}, "a")),
                        meshOf(objOutline({{0.9, 0.32}, {1.1, 0.32}, {1.1, 0.42}, {0.9, 0.42}}, true),
                               asBody(500, {}, "b")),
                        rod({1, 0.49}, 0.05, asBody(500, {}, "c"))}},
            {}, 0.004, {2, 1, 0.04});
        tank.runFor(1);
        for (size_t i = 0; i < 3; ++i)
            QCOMPARE_LE(glm::distance(tank.body(i).center, {1, 0.25 + 0.1 * double(i), 0.02}), 1e-3);
    }

    void aBallComesToRestInAGrooveAndOnASheet()
    {
        for (const char* treatAs : {"sheet", "solid"}) {
            const std::vector<glm::dvec2> groove{{0.5, 1}, {1, 0.5}, {1.5, 1}};
            SceneLists scene{.bodies = {ball({0.95, 0.9, 0.02}, 0.1, asBody(500))}};
            if (QByteArray(treatAs) == "sheet")
                scene.obstacles << meshOf(objOutline(groove), {R"("treat_as": "sheet")"});
            else
                for (const glm::dvec2& top : {groove[0], groove[2]})
                    scene.obstacles << meshOf(objOutline({top, groove[1], {top.x, 0.5}}, true));
            DryTank tank(scene, {}, 0.004, {2, 2, 0.04});
            tank.runFor(2);
            QCOMPARE_LE(glm::distance(tank.body().center, {1, 0.5 + 0.1 * std::numbers::sqrt2, 0.02}), 1e-3);
            QCOMPARE_LE(glm::length(tank.body().motion.linear), 1e-3);
        }
    }

    void aTowedObstaclePushesABodyAlong()
    {
        DryTank tank(
            {.obstacles = {box({0.2, 0, 0.5}, {0.4, 0.3, 1.5}, {vectorField("velocity", {0.5, 0, 0})})},
             .bodies = {piece("box", {0.6, 0.1, 1}, asBody(500))}});
        tank.runFor(1);
        QCOMPARE_LE(glm::distance(tank.body().center, {1, 0.1, 1}), 1e-3);
    }

    void aHeapOfAHundredSettlesWithoutSinkingIn()
    {
        SceneLists scene;
        const QStringList kinds{"box", "ball", "drum", "roller"};
        for (int i = 0; i < 100; ++i) {
            const glm::ivec3 place(i % 4, i / 16, i / 4 % 4);
            scene.bodies << piece(kinds[(i + i / 4 + i / 16) % 4],
                                  0.13 + glm::dvec3(place) * 0.25 + 0.02 * std::sin(i),
                                  asBody(300 + 10 * i, {}, QString("b%1").arg(i)));
        }
        DryTank tank(scene, {}, 0.005, {1.04, 2, 1.04});
        tank.runFor(4);
        double meanSpeed = 0;
        for (size_t i = 0; i < 100; ++i) {
            QCOMPARE_GE(tank.body(i).center.y, 0.099);
            for (size_t other = 0; other < i; ++other)
                QCOMPARE_GE(glm::distance(tank.body(i).center, tank.body(other).center), 0.198);
            meanSpeed += tank.body(i).center.y > 0.2 ? glm::length(tank.body(i).motion.linear) / 100 : 0;
        }
        QCOMPARE_LE(meanSpeed, 0.01);
    }

    void theHandCarriesABodyAndThrowsIt()
    {
        DryTank tank({.bodies = {piece("box", {0.5, 0.1, 1}, asBody(8000))}});
        const auto holdAt = [&](double x, double y) {
            tank.rig.hand().point(
                {.present = true, .tool = "grab", .eye = {x, y, 4}, .direction = {0, 0, -1}});
        };
        holdAt(0.5, 0.1);
        tank.step();
        holdAt(0.6, 1);
        tank.runFor(3);
        QCOMPARE_LE(glm::distance(tank.body().center, {0.6, 1, 1}), 0.15); // it hangs from where it is held
        holdAt(1.8, 1);
        tank.runFor(0.12);
        tank.rig.hand().point({});
        const glm::dvec3 thrown = tank.body().motion.linear;
        QCOMPARE_GE(thrown.x, 2);
        tank.runFor(0.1);
        QCOMPARE_LE(glm::distance(tank.body().motion.linear, thrown - glm::dvec3(0, 0.1 * kG, 0)), 1e-6);
    }
};

QTEST_GUILESS_MAIN(ContactTest)
#include "contact_test.moc"
