// What follows from a body's shape, what its lines pull with, and which are refused.
#include "core/tank/bodies/flotation.h"
#include "core/tank/bodies/lines.h"
#include "core/tank/rig.h"
#include "core/tank/seeding.h"
#include "tests/support/checks.h"
#include "tests/support/dry_tank.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;
using std::numbers::pi;

namespace {

tank::FreeBody weighed(const QString& body, const glm::dvec3& size = {2, 2, 2})
{
    return tank::Setup(tankPreset(sized(size, 0.02, 0.01), SceneLists{.bodies = {body}}.text()))
        .scene.bodies[0];
}

QString lineOf(const glm::dvec3& at, const glm::dvec3& anchor, double stiffness, const QStringList& more = {})
{
    return QString(R"({"name": "line", "body": "it", %1})")
        .arg((QStringList{vectorField("at", at), vectorField("anchor", anchor),
                          numberField("stiffness", stiffness)} +
              more)
                 .join(','));
}

/// Of 8 kg, round the tank's middle.
QString cube(const QStringList& more = {})
{
    return box({0.9, 0.9, 0.9}, {1.1, 1.1, 1.1}, asBody(1000, more));
}

/// An open box through a slice. It is 0.4 m long and 0.1 m high, and its bottom is at y = 0.2.
QString punt(double mass)
{
    return meshOf(objOutline({{0.3, 0.3}, {0.3, 0.2}, {0.7, 0.2}, {0.7, 0.3}}),
                  {kNamedIt, numberField("mass", mass), R"("treat_as": "sheet")"});
}

} // namespace

class BodySetupTest : public QObject
{
    Q_OBJECT

private slots:
    void massAndInertiaFollowFromTheShape()
    {
        const glm::dvec3 low(0.8, 0.9, 0.95), high(1.2, 1.1, 1.05);
        const QStringList turned = asBody(500, {vectorField("rotation", {0, 0, 30})});
        const glm::dmat3 turn = tank::turnAbout({0, 0, pi / 6});
        const glm::dmat3 inertia =
            turn * glm::dmat3(0.05, 0, 0, 0, 0.17, 0, 0, 0, 0.2) * glm::transpose(turn) / 3.0;
        for (const QString& brick : {box(low, high, turned), meshOf(objBox(low, high), turned)}) {
            const tank::FreeBody body = weighed(brick);
            COMPARE_RELATIVE(body.mass, 4, 1e-5);
            QCOMPARE_LE(glm::distance(body.center, glm::dvec3(1)), 1e-6);
            for (int axis = 0; axis < 3; ++axis)
                QCOMPARE_LE(glm::distance(body.inertia[axis], inertia[axis]), 1e-6);
        }
        const tank::FreeBody sphere = weighed(ball({1, 1, 1}, 0.1, asBody(300)));
        COMPARE_RELATIVE(sphere.mass, 0.4 * pi, 1e-6);
        COMPARE_RELATIVE(sphere.inertia[0][0], 0.004 * sphere.mass, 2e-3);
    }

    void inASliceABodyIsThePartBetweenTheSides()
    {
        const tank::FreeBody wedge = weighed(
            meshOf(objOutline({{0.3, 0.3}, {0.6, 0.3}, {0.3, 0.9}}, true), asBody(1000)), {1, 1, 0.04});
        COMPARE_RELATIVE(wedge.mass, 3.6, 1e-5);
        QCOMPARE_LE(glm::distance(wedge.center, {0.4, 0.5, 0.02}), 1e-5);
        COMPARE_RELATIVE(wedge.inertia[2][2], 3.6 * 0.45 / 18, 1e-5);
        QCOMPARE(wedge.freedoms, tank::Freedoms("100011"));
    }

    void partsThatOverlapCountOnce()
    {
        const QByteArray cross =
            objBox({0.7, 0.9, 0.9}, {1.3, 1.1, 1.1}) + objBox({0.88, 0.7, 0.88}, {1.12, 1.3, 1.12});
        COMPARE_RELATIVE(weighed(meshOf(cross, asBody(1000))).mass, 1000 * (0.36 * 0.04 + 0.6 * 0.24 * 0.24),
                         0.01);
    }

    void aSmallSolidPartDoesNotTakeASheetsMass()
    {
        const QByteArray raft = "v 0.5 0.2 0.5\nv 1.5 0.2 0.5\nv 1.5 0.2 1.5\nv 0.5 0.2 1.5\nf 1 2 3 4\n" +
                                objBox({0.95, 0.7, 0.95}, {1.05, 0.8, 1.05});
        const tank::FreeBody body = weighed(meshOf(raft, {kNamedIt, numberField("mass", 1.06)}));
        COMPARE_WITHIN(body.center.y, (0.2 + 0.06 * 0.75) / 1.06, 1e-5);
        COMPARE_RELATIVE(body.inertia[1][1], 1.0 / 6, 0.002);
        VERIFY_CONTAINS(refusalOf([&] { weighed(meshOf(raft, asBody(500))); }), R"(Give it a "mass")");
    }

    void aMeshThatIsSampledInPartCanNotBeMovedAsTheRunGoesOn()
    {
        for (const double length : {0.4, 40.0}) {
            const QByteArray ground = objBox({-length, -1, -1}, {length, 0.1, 1});
            const QString mesh = meshOf(ground, {vectorField("offset", {0, 0, 0})});
            tank::Setup setup(
                tankPreset(sized({0.4, 0.4, 0.4}, 0.04, 0.01), SceneLists{.obstacles = {mesh}}.text()));
            setup.sampleMeshes();
            tank::TankScene moved = setup.scene;
            QVERIFY(tank::hasSameSolids(setup.scene, moved));
            moved.obstacles[0].shape.center.x += 0.2;
            QCOMPARE(tank::hasSameSolids(setup.scene, moved), length < 1);
        }
    }

    void draughtAndMetacentricHeightAreTheTextbooks()
    {
        const auto barge = tank::flotationOf(weighed(box({0.5, 1, 0.8}, {1.5, 1.2, 1.2}, asBody(400))), 1000);
        COMPARE_RELATIVE(barge.value_or(tank::Flotation()).draught, 0.08, 1e-5);
        COMPARE_RELATIVE(barge.value_or(tank::Flotation()).metacentricHeight, 0.04 + 0.16 / 12 / 0.08 - 0.1,
                         1e-3);
        const auto sphere = tank::flotationOf(weighed(ball({1, 1, 1}, 0.1, asBody(156.25))), 1000);
        COMPARE_RELATIVE(sphere.value_or(tank::Flotation()).draught, 0.05, 2e-3);
        COMPARE_WITHIN(sphere.value_or(tank::Flotation()).metacentricHeight, 0, 1e-6);
        COMPARE_RELATIVE(
            tank::flotationOf(weighed(punt(0.8), {1, 1, 0.04}), 1000).value_or(tank::Flotation()).draught,
            0.05, 1e-4);
        QVERIFY(!tank::flotationOf(weighed(punt(1.7), {1, 1, 0.04}), 1000));
        QVERIFY(!tank::flotationOf(weighed(cube()), 999));
    }

    void aHullStartsDryUnlessItIsUnderWaterOrHasALoad()
    {
        const auto areaOf = [](const QStringList& liquid) {
            tank::Setup setup(tankPreset(sized({1, 0.5, 0.04}, 0.02, 0.01),
                                         SceneLists{.liquid = liquid, .bodies = {punt(1)}}.text()));
            setup.sampleMeshes();
            return tank::countSeeds(setup) * 1e-6 / 0.04;
        };
        COMPARE_RELATIVE(areaOf({slab({0, 0}, {1, 0.25})}), 0.25 - 0.02, 1e-3);
        COMPARE_RELATIVE(areaOf({slab({0, 0}, {1, 0.35})}), 0.35, 1e-3);
        COMPARE_RELATIVE(areaOf({slab({0.3, 0.2}, {0.7, 0.25})}), 0.02, 1e-2);
    }

    void badInputIsRefusedWithItsRemedy_data()
    {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const SceneLists& scene, const char* message) {
            QTest::newRow(name) << scene.text() << message;
        };
        const glm::dvec3 at(1);
        row("no mass", {.bodies = {ball(at, 0.1, {kNamedIt})}},
            R"(scene.bodies[0]: it has no mass. Give it a "density")");
        row("both", {.bodies = {cube({R"("mass": 2)"})}}, "Leave one out");
        row("a sheet's density",
            {.bodies = {meshOf(objBox(at, at + 0.2, false, 5), asBody(500, {R"("treat_as": "sheet")"}))}},
            R"(Give it a "mass")");
        row("inertia", {.bodies = {cube({R"("inertia": [1, 1, 2.5])"})}}, "at most the sum of the other two");
        row("no inertia", {.bodies = {cube({R"("inertia": [0, 1, 1])"})}}, "greater than 0");
        row("in the floor", {.bodies = {ball({1, 0.05, 1}, 0.1, asBody(500))}},
            "starts inside one of the tank's sides");
        row("outside", {.bodies = {ball({5, 1, 1}, 0.1, asBody(500))}},
            "starts inside one of the tank's sides");
        row("in an obstacle", {.obstacles = {box(at - 0.5, at + 0.5)}, .bodies = {cube()}},
            R"(("it") starts inside scene.obstacles[0])");
        row("in a mesh", {.obstacles = {meshOf(objBox(at, at + 0.5))}, .bodies = {cube()}},
            "starts inside scene.obstacles[0]");
        row("in its twin", {.bodies = {cube(), box(at - 0.1, at + 0.1, asBody(500, {}, "twin"))}},
            R"(inside scene.bodies[1] ("twin"))");
        row("one name", {.bodies = {cube(), ball(at + 0.5, 0.1, asBody(500))}},
            R"(two columns would be called "it_x_m")");
        row("a line to nothing", {.lines = {lineOf(at, {}, 1)}},
            R"(scene.lines[0]: "body": no body is called "it")");
        row("a chain that pushes",
            {.bodies = {cube()}, .lines = {lineOf(at, {}, 1, {R"("weight": 1, "pushes": true)"})}},
            "can't push");
    }

    void badInputIsRefusedWithItsRemedy()
    {
        QFETCH(QString, scene);
        QFETCH(QString, message);
        VERIFY_CONTAINS(refusalOf([&] {
                            tank::Setup setup(tankPreset(sized({2, 2, 2}, 0.02, 0.01), scene));
                            setup.sampleMeshes();
                            tank::requireBodiesApart(setup);
                        }),
                        message);
    }

    void aLineThatItsBodyHasLeftBehindIsNamed()
    {
        const auto warningsFor = [](const glm::dvec3& at) {
            const SceneLists scene{.bodies = {cube()}, .lines = {lineOf(at, {0, 0, 1}, 100)}};
            return tank::Setup(tankPreset(sized({2, 2, 2}, 0.02, 0.01), scene.text())).warnings().join(' ');
        };
        QCOMPARE(warningsFor({1, 0.85, 1}), "");
        VERIFY_CONTAINS(warningsFor({1.4, 1, 1}), R"(is tied 0.3 m away from the body "it")");
    }

    void aSpringRingsAndFadesAsTheOscillatorDoes()
    {
        for (const double damping : {0.0, 8.0}) {
            DryTank tank(
                {.bodies = {cube()},
                 .lines = {lineOf({1, 1, 1}, {0, 1, 1}, 800,
                                  {R"("length": 0.9, "pushes": true)", numberField("damping", damping)})}},
                kWeightless);
            COMPARE_RELATIVE(tank.tension(), 80, 3e-3);
            const double fading = damping / 16, rate = std::sqrt(100 - fading * fading);
            for (int tenth = 1; tenth <= 20; ++tenth) {
                tank.runFor(0.1);
                const double t = 0.1 * tenth, stretch = tank.body().center.x - 0.9;
                COMPARE_WITHIN(stretch,
                               0.1 * std::exp(-fading * t) *
                                   (std::cos(rate * t) + fading / rate * std::sin(rate * t)),
                               5e-4);
                COMPARE_WITHIN(tank.tension(), 800 * stretch + damping * tank.body().motion.linear.x, 0.02);
            }
        }
    }

    void aSlackLineOfAnyStiffnessCatchesAFallingBody()
    {
        for (const double stiffness : {1e4, 1e6, 1e12}) {
            DryTank tank({.bodies = {cube()},
                          .lines = {lineOf({1, 1.1, 1}, {1, 1.6, 1}, stiffness,
                                           {R"("length": 0.7, "damping": 300)"})}});
            tank.runFor(0.1);
            QCOMPARE(tank.tension(), 0.0);
            tank.runFor(3);
            COMPARE_RELATIVE(tank.tension(), 8 * 9.81, 1e-3);
            COMPARE_WITHIN(tank.body().center.y, 0.8 - 8 * 9.81 / stiffness, 1e-5);
        }
    }

    /// The closed forms give the end's place for a pull, and the line has to find the pull from that.
    void aCatenaryPullsAsItsClosedFormSays_data() { addSeeds(24); }
    void aCatenaryPullsAsItsClosedFormSays()
    {
        Draw draw;
        tank::Line line;
        line.length = draw(1, 100);
        line.weight = draw(0.1, 500);
        const double weight = line.weight * line.length, rigidity = weight * std::pow(10, draw(1, 6));
        line.stiffness = rigidity / line.length;
        const double level = weight * std::pow(10, draw(-2, 1)), upward = weight * draw(0.05, 2);
        const double atAnchor = std::max(upward - weight, 0.0), hanging = (upward - atAnchor) / line.weight;
        const double span = line.length - hanging + level * line.length / rigidity +
                            level / line.weight * (std::asinh(upward / level) - std::asinh(atAnchor / level));
        const double rise = (std::hypot(level, upward) - std::hypot(level, atAnchor)) / line.weight +
                            (upward + atAnchor) * hanging / (2 * rigidity);

        const glm::dvec3 end(0.6 * span, rise, -0.8 * span);
        const tank::LinePull pull = pullOf(line, end);
        QCOMPARE_LE(glm::distance(pull.tension * pull.direction, {-0.6 * level, -upward, 0.8 * level}),
                    1e-6 * pull.tension);
        QCOMPARE_LE(glm::distance(pathOf(line, end).back(), end), 1e-6 * line.length);
        for (const glm::dvec3& point : pathOf(line, end))
            QCOMPARE_GE(point.y, -1e-9);
    }

    void aChainThatHangsStraightOrInALoopWeighsWhatHangs()
    {
        tank::Line line;
        line.length = 2;
        line.weight = 3;
        line.stiffness = 1e9;
        COMPARE_RELATIVE(pullOf(line, {0.2, 0.5, 0}).tension, 1.5, 1e-6);
        line.anchor = {0, 5, 0};
        const tank::LinePull loop = pullOf(line, {1, 5, 0});
        COMPARE_RELATIVE(-loop.tension * loop.direction.y, 3, 1e-6);
    }
};

QTEST_GUILESS_MAIN(BodySetupTest)
#include "body_setup_test.moc"
