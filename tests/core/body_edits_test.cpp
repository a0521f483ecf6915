// What the window's edits make of bodies and lines, judged by geometry and by hydrostatics in closed form.
#include "core/preset/preset_file.h"
#include "core/tank/item_values.h"
#include "core/tank/tank_editor.h"
#include "core/tank/tank_setup.h"
#include "tests/support/checks.h"
#include "tests/support/messages_and_files.h"

#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::tank;
using namespace meniscus::test;

namespace {

/// A tank that is 4 m long and 1 m high, and half full.
Preset poolWith(const QString& scene, double width = 1)
{
    const QString json = R"({"simulation": "tank", "knobs": {"tank.size": [4, 1, %1], "grid.cell_size": 0.05,
        "physics.density": 1000}, "scene": {%2, "liquid": [{"shape": "box", "min": [0, 0, 0], "max": [4, 0.5, %1]}]}})";
    return parsePreset(json.arg(width).arg(scene).toUtf8(), {&tankType()}, {});
}

/// It is 0.8 × 0.2 × 0.4 m about (1, 0.5, 0.5), with a line at a lower corner.
constexpr auto kMooredRaft = R"(
    "bodies": [{"name": "raft", "shape": "box", "min": [0.6, 0.4, 0.3], "max": [1.4, 0.6, 0.7], "density": 600,
                "center_of_mass": [1, 0.45, 0.5]}],
    "lines": [{"name": "rope", "body": "raft", "at": [1.4, 0.4, 0.7], "anchor": [1.7, 0, 0.7], "stiffness": 100}],
    "probes": [{"name": "load", "kind": "force", "obstacle": "raft"}])";

const ItemRef kRaft{"bodies", 0}, kRope{"lines", 0};

QString fieldOf(const Scene& scene, const ItemRef& ref, const char* key)
{
    return toText(ref.in(scene).value(key));
}

Preset withField(Preset preset, const ItemRef& ref, const char* key, const Value& value)
{
    preset.scene = tankEditor().replaced(preset, ref, tankEditor().withField(preset, ref, key, value));
    return preset;
}

bool overlap(const Box& a, const Box& b)
{
    return glm::all(glm::lessThan(glm::max(a.min, b.min), glm::min(a.max, b.max)));
}

} // namespace

class BodyEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void aBodyTakesALineWhateverWavesTheTankHas()
    {
        for (const char* kind : {"regular", "jonswap", "solitary", "focused"}) {
            Preset preset = poolWith(kMooredRaft);
            preset.knobs["waves.kind"] = QString(kind);
            QCOMPARE(toText(tankEditor().newItem(preset, {"lines", "line"}).value("body")), "raft");
        }
    }

    void newBodiesLieInTheSurfaceClearOfWallsAndSolids()
    {
        for (const double width : {1.0, 0.2}) {
            Preset preset = poolWith(
                R"("obstacles": [{"name": "body1", "shape": "box", "min": [1.8, 0, 0], "max": [2.2, 1, 1]}])",
                width);
            for (const char* kind : {"box", "sphere", "cylinder", "box"})
                preset.scene["bodies"].append(tankEditor().newItem(preset, {"bodies", kind}));
            const TankScene scene = Setup(preset).scene;
            std::vector<Box> taken{bounds(scene.obstacles[0].shape)};
            for (const FreeBody& body : scene.bodies) {
                const Box box = bounds(body.shape);
                QVERIFY(std::ranges::none_of(taken, [&](const Box& other) { return overlap(box, other); }));
                QVERIFY(box.min.z > -1e-9 && box.max.z < width + 1e-9);
                COMPARE_WITHIN(body.shape.center.y, 0.5, 1e-9);
                QCOMPARE(body.given.density, 500.0);
                QCOMPARE(body.throughWidth > 0, width < 1 && body.shape.kind != Shape::Kind::Sphere);
                taken.push_back(box);
            }
            QCOMPARE(scene.bodies[0].name, "body2");
        }
    }

    void aHullWithoutThicknessGetsAMassThatItFloatsWith()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("tray.obj"),
                  "v 0 0 0\nv 4 0 0\nv 4 0 3\nv 0 0 3\nv 0 1 0\nv 4 1 0\nv 4 1 3\nv 0 1 3\n"
                  "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
        Preset preset = poolWith(kMooredRaft);
        const Values given{
            {"file", folder.filePath("tray.obj")}, {"scale", 0.1}, {"name", "tray"}, {"treat_as", "sheet"}};
        preset.scene["bodies"].append(tankEditor().newItem(preset, {"bodies", "mesh", given}));
        QCOMPARE(Setup(preset).scene.bodies[1].name, "tray");
        VERIFY_CONTAINS(tankEditor().summary(preset, {"bodies", 1}).text,
                        "2.4\u00a0kg. It floats at a draught of 0.02\u00a0m");
        VERIFY_CONTAINS(refusalOf([&] { withField(preset, {"bodies", 1}, "mass", leftOut()); }),
                        "is a sheet");
    }

    void aNewLineTiesTheSelectedBodyToTheFloor()
    {
        VERIFY_CONTAINS(
            refusalOf([] { tankEditor().newItem(poolWith(R"("bodies": [])"), {"lines", "line"}); }),
            "Add a body first");
        Preset preset = poolWith(kMooredRaft);
        preset.scene["bodies"].append(tankEditor().newItem(preset, {"bodies", "sphere"}));
        preset.scene["lines"].append(tankEditor().newItem(preset, {"lines", "line", {}, {{"bodies", 1}}}));
        const TankScene scene = Setup(preset).scene;
        QCOMPARE(scene.lines[1].body, 1);
        QCOMPARE(scene.lines[1].anchor.y, 0.0);
        COMPARE_WITHIN(signedDistance(scene.bodies[1].shape, scene.lines[1].at), 0, 1e-4);
        QCOMPARE(toText(tankEditor().newItem(preset, {"lines", "line"})["body"]), "raft");
    }

    void theCentreOfMassAndTheLinesGoWithTheBody()
    {
        const Preset preset = poolWith(kMooredRaft);
        const SceneEditor& editor = tankEditor();
        const Values raft = kRaft.in(preset.scene);
        const auto pointsOf = [&](const Values& changed) {
            const Scene scene = editor.replaced(preset, kRaft, changed);
            return fieldOf(scene, kRaft, "center_of_mass") + fieldOf(scene, kRope, "at") +
                   fieldOf(scene, kRope, "anchor");
        };
        QCOMPARE(pointsOf(editor.moved(preset, raft, {0.5, 0.1, 0})),
                 "[1.5,0.55,0.5][1.9,0.5,0.7][1.7,0,0.7]");
        QCOMPARE(pointsOf(editor.turned(preset, raft, {{1, 0, 0.5}, 2, 90})),
                 "[0.55,0,0.5][0.6,0.4,0.7][1.7,0,0.7]");
        const size_t keel = 2;
        QCOMPARE(pointsOf(editor.resized(preset, raft, keel, 0.2)), "[1,0.3,0.5][1.4,0.2,0.7][1.7,0,0.7]");
    }

    void aPrismThatSpansTheTankTurnsItsPointsAboutItsOwnMiddle()
    {
        const Preset preset = poolWith(
            R"("obstacles": [{"shape": "prism", "profile": [[1, 0.2], [2, 0.2], [2, 0.4]], "pivot": [1.5, 0.3, 0.1]}])",
            0.2);
        const ItemRef wedge{"obstacles", 0};
        QCOMPARE(fieldOf(withField(preset, wedge, "rotation", QList{10.0, 0.0, 0.0}).scene, wedge, "pivot"),
                 "[1.5,0.3,0.1]");
    }

    void linesAndProbesFollowARenamingAndGoWithTheBody()
    {
        const Preset renamed = withField(poolWith(kMooredRaft), kRaft, "name", "Barge");
        QCOMPARE(fieldOf(renamed.scene, kRope, "body"), "Barge");
        QCOMPARE(fieldOf(renamed.scene, {"probes", 0}, "obstacle"), "Barge");
        const Scene left = tankEditor().removed(renamed.scene, {kRaft});
        QVERIFY(left["lines"].isEmpty() && left["probes"].isEmpty());
    }

    void copiesOfABodyAndItsLineAreTiedToEachOther()
    {
        Preset preset = poolWith(kMooredRaft);
        preset.scene = tankEditor().duplicated(preset, {kRaft, kRope});
        const TankScene scene = Setup(preset).scene;
        const glm::dvec3 aside = scene.bodies[1].shape.center - scene.bodies[0].shape.center;
        QVERIFY(!overlap(bounds(scene.bodies[0].shape), bounds(scene.bodies[1].shape)));
        QCOMPARE(scene.lines[1].body, 1);
        QCOMPARE(scene.lines[0].at, glm::dvec3(1.4, 0.4, 0.7));
        QCOMPARE_LT(glm::distance(scene.lines[1].at, scene.lines[0].at + aside), 1e-6);
        QCOMPARE_LT(glm::distance(scene.lines[1].anchor, scene.lines[0].anchor + aside), 1e-6);
        QCOMPARE_LT(glm::distance(scene.bodies[1].center, scene.bodies[0].center + aside), 1e-6);
    }

    void aConversionKeepsTheShapeAndTheProbes()
    {
        Preset preset = poolWith(kMooredRaft);
        preset.scene = tankEditor().converted(preset, {kRaft});
        const TankScene fixed = Setup(preset).scene;
        QVERIFY(fixed.bodies.empty() && fixed.lines.empty());
        QCOMPARE(fixed.probes.at(0).obstacle, 0);
        preset.scene = tankEditor().converted(preset, {{"obstacles", 0}});
        const FreeBody body = Setup(preset).scene.bodies.at(0);
        QCOMPARE(body.name, "raft");
        COMPARE_RELATIVE(body.mass, 500 * 0.8 * 0.2 * 0.4, 1e-6);
    }

    void aBodyKeepsExactlyOneOfDensityAndMass()
    {
        const Preset weighed = withField(poolWith(kMooredRaft), kRaft, "mass", 16.0);
        QCOMPARE(fieldOf(weighed.scene, kRaft, "density"), "auto");
        QCOMPARE(fieldOf(withField(weighed, kRaft, "density", 100.0).scene, kRaft, "mass"), "auto");
        QCOMPARE(fieldOf(withField(weighed, kRaft, "mass", leftOut()).scene, kRaft, "density"), "250");
    }

    void theSummaryGivesABoxsDraughtAndMetacentricHeight()
    {
        // T = 0.6 × 0.2, and GM = T/2 + B²/12T - KG = 0.06 + 0.111 - 0.05 about its long axis.
        const Preset preset = poolWith(kMooredRaft);
        const auto said = [](const Preset& of, const ItemRef& ref) {
            return tankEditor().summary(of, ref).text.replace(u'\u00a0', ' ');
        };
        QCOMPARE(
            said(preset, kRaft),
            "Its mass is 38.4 kg. It floats at a draught of 0.12 m, with a metacentric height of 0.121 m.");
        VERIFY_CONTAINS(said(withField(preset, kRaft, "density", 1100.0), kRaft), "It sinks");
        VERIFY_CONTAINS(said(withField(preset, kRaft, "center_of_mass", QList{1.0, 0.6, 0.5}), kRaft),
                        "unstable as placed: its metacentric height is -0.0289 m");
        VERIFY_CONTAINS(said(withField(preset, kRope, "length", 0.4), kRope),
                        "0.5 m apart, and it pulls with 10 N");
    }
};

QTEST_GUILESS_MAIN(BodyEditsTest)
#include "body_edits_test.moc"
