// What the handles and the recipes make of a tank's items, judged by the geometry that the solver reads.
#include "core/glass/glass_settings.h"
#include "core/preset/preset_file.h"
#include "core/springs/springs_settings.h"
#include "core/tank/item_values.h"
#include "core/tank/particle_count.h"
#include "core/tank/seeding.h"
#include "core/tank/tank_editor.h"
#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"

#include <QRegularExpression>

#include <glm/ext/matrix_transform.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::tank;
using namespace meniscus::test;

namespace {

/// A tank of 4 × 1 × 1 m.
Preset tankWith(const QByteArray& scene, double cellSize = 0.1)
{
    const QString json =
        R"({"simulation": "tank", "knobs": {"tank.size": [4, 1, 1], "grid.cell_size": %1}, "scene": {%2}})";
    return parsePreset(json.arg(cellSize).arg(QString(scene)).toUtf8(), {&tankType()}, {});
}

Recipe::Result cooked(const Preset& preset, const QString& key, const Values& measures)
{
    const std::vector<Recipe> recipes = tankEditor().recipes(preset);
    const Recipe& recipe = *std::ranges::find(recipes, key, &Recipe::key);
    Values values = defaultValues(recipe.measures);
    values.insert(measures);
    return recipe.make(values);
}

std::vector<Grip> gripsOn(Preset preset, const Values& obstacle)
{
    preset.scene["obstacles"] = {obstacle};
    return tankEditor().outline(preset, {"obstacles", 0}, 0).value_or(Outline()).grips;
}

constexpr auto kSlantedSolids = R"("obstacles": [
    {"shape": "box", "min": [1, 0.2, 0.3], "max": [1.6, 0.4, 0.7], "rotation": [20, -35, 50]},
    {"shape": "box", "min": [1, 0.2, 0.3], "max": [1.6, 0.4, 0.7]},
    {"shape": "cylinder", "from": [2, 0.2, 0.3], "to": [2.4, 0.7, 0.5], "radius": 0.1, "rotation": [0, 70, 10]},
    {"shape": "prism", "profile": [[1, 0.2], [2, 0.3], [1.7, 0.6]], "z": [0.3, 0.6], "rotation": [30, 10, -40]},
    {"shape": "prism", "profile": [[1, 0.2], [1.7, 0.6], [2, 0.3]], "z": [0.3, 0.6]}])";

} // namespace

class SceneEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void aTurnIsAboutTheRoomsAxisWhateverTheRotationWas()
    {
        const Preset preset = tankWith(kSlantedSolids);
        const glm::dvec3 pivot(2, 0.5, 0.5);
        for (const Values& item : preset.scene["obstacles"]) {
            for (int axis = 0; axis < 3; ++axis) {
                for (const double degrees : {-170.0, -90.0, 15.0, 90.0, 180.0}) {
                    const glm::dmat3 by(
                        glm::rotate(glm::dmat4(1), glm::radians(degrees), glm::dmat3(1)[axis]));
                    const Shape before = shapeOfItem(preset, item);
                    const Shape after =
                        shapeOfItem(preset, tankEditor().turned(preset, item, {pivot, axis, degrees}));
                    QCOMPARE_LT(glm::distance(after.center, pivot + by * (before.center - pivot)), 1e-4);
                    for (int own = 0; own < 3; ++own)
                        QCOMPARE_LT(glm::distance(after.turn[own], by * before.turn[own]), 1e-4);
                }
            }
        }
    }

    void anInflowsJetTurnsWithIt()
    {
        const Preset preset = tankWith(
            R"("inflows": [{"shape": "sphere", "center": [1, 0.5, 0.5], "radius": 0.1, "velocity": [0, -2, 0]}])");
        const Values turned = tankEditor().turned(preset, preset.scene["inflows"][0], {{1, 0.5, 0.5}, 2, 90});
        QCOMPARE(toText(turned["velocity"]), "[2,0,0]");
    }

    void aPulledSideFollowsAndTheOppositeOneStays()
    {
        const Preset preset = tankWith(kSlantedSolids);
        for (const Values& item : preset.scene["obstacles"]) {
            const std::vector<Grip> before = gripsOn(preset, item);
            QCOMPARE(before.size(), 6U);
            for (size_t grip = 0; grip < 6; ++grip) {
                const std::vector<Grip> after =
                    gripsOn(preset, tankEditor().resized(preset, item, grip, 0.1));
                const glm::dvec3 pull = 0.1 * before[grip].outwards;
                const bool isRadius = item.contains("radius") && grip / 2 != 1;
                QCOMPARE_LT(glm::distance(after[grip].point, before[grip].point + pull), 3e-4);
                QCOMPARE_LT(
                    glm::distance(after[grip ^ 1].point, before[grip ^ 1].point - double(isRadius) * pull),
                    3e-4);
                // Pushed through the opposite side, it is still a shape.
                QCOMPARE(gripsOn(preset, tankEditor().resized(preset, item, grip, -5)).size(), 6U);
            }
        }
    }

    void aMeshGrowsInProportionFromTheGround()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("a.obj"), objBox({100, 200, 300}, {500, 400, 400}));
        const QString scene =
            R"("obstacles": [{"shape": "mesh", "file": "%1", "scale": 0.001, "offset": [1, -0.2, 0]}])";
        const Preset preset = tankWith(scene.arg(folder.filePath("a.obj")).toUtf8());
        // A top corner is √(0.2² + 0.2² + 0.05²) = 0.287 m from the middle of the foot.
        const Box box =
            bounds(shapeOfItem(preset, tankEditor().resized(preset, preset.scene["obstacles"][0], 0, 0.287)));
        QCOMPARE_LT(glm::distance(box.min, {0.9, 0, 0.25}), 0.005);
        QCOMPARE_LT(glm::distance(box.max, {1.7, 0.4, 0.45}), 0.005);
    }

    void aBeachIsSolidUnderItsSlopeAndNowhereElse()
    {
        for (const QString end : {"right", "left"}) {
            for (const double run : {0.5, 4.0}) {
                const Recipe::Result made =
                    cooked(tankWith({}), "beach", {{"run", run}, {"height", 0.5}, {"end", end}});
                const Shape beach = shapeOfItem(tankWith({}), made.item.in(made.scene));
                for (int place = 0; place < 80 * 20; ++place) {
                    const int column = place % 80, row = place / 80;
                    const double x = 0.025 + 0.05 * column, y = 0.012 + 0.05 * row;
                    const double bed = 0.5 - (end == "left" ? x : 4 - x) / run;
                    QCOMPARE(signedDistance(beach, {x, y, 0.01}) < 0, y < bed);
                }
            }
        }
        VERIFY_CONTAINS(refusalOf([] { cooked(tankWith({}), "beach", {{"run", 10.0}, {"height", 0.5}}); }),
                        "would be 5 m long, and the tank is 4 m");
    }

    void aBarAndAWeirHaveTheirMeasures()
    {
        const auto profileOf = [](const QString& recipe, const Values& measures) {
            const Recipe::Result made = cooked(tankWith({}), recipe, measures);
            return toText(made.item.in(made.scene)["profile"]);
        };
        QCOMPARE(
            profileOf("bar",
                      {{"start", 0.5}, {"height", 0.1}, {"crest", 0.2}, {"run", 20.0}, {"back_run", 10.0}}),
            "[[0.5,0],[3.7,0],[2.7,0.1],[2.5,0.1]]");
        QCOMPARE(profileOf("weir", {{"start", 1.0}, {"height", 0.3}, {"crest", 0.5}}),
                 "[[1,0],[1.5,0],[1.5,0.3],[1,0.3]]");
        VERIFY_CONTAINS(refusalOf([&] { profileOf("weir", {{"start", 3.8}, {"crest", 0.5}}); }),
                        "would end at x = 4.3 m");
    }

    void aDraggedCornerMovesAloneAndABeachGoesOnSpanningTheTank()
    {
        Preset preset = tankWith(kSlantedSolids);
        const ItemRef slanted{"obstacles", 3};
        const auto corners = [&] {
            return tankEditor().outline(preset, slanted, 0).value_or(Outline()).ends;
        };
        std::vector<glm::dvec3> expected = corners();
        QCOMPARE(expected.size(), 3U);
        const glm::dvec3 by = 0.3 * shapeOfItem(preset, slanted.in(preset.scene)).turn[0];
        expected[1] += by;
        preset.scene["obstacles"][3] = tankEditor().withEndMoved(preset, slanted.in(preset.scene), 1, by);
        for (size_t corner = 0; corner < 3; ++corner)
            QCOMPARE_LT(glm::distance(corners()[corner], expected[corner]), 2e-4);

        const Recipe::Result made = cooked(tankWith({}), "beach", {{"run", 4.0}, {"height", 0.5}});
        const Values moved = tankEditor().moved(preset, made.item.in(made.scene), {-0.3, 0, 0.2});
        QCOMPARE(toText(moved["profile"]) + toText(moved["z"]), "[[1.7,0],[3.7,0],[3.7,0.5]]auto");
    }

    void fillingAgainChangesThePoolAndKeepsOtherLiquid()
    {
        Preset preset = tankWith(R"("liquid": [{"shape": "box", "min": [0, 0.8, 0], "max": [1, 1, 1]}])");
        for (const double depth : {0.6, 0.3}) {
            preset.scene = cooked(preset, "fill", {{"depth", depth}}).scene;
            QCOMPARE(preset.scene["liquid"].size(), 2);
            COMPARE_RELATIVE(startingParticles(Setup(preset)).count, (4 * depth + 0.2) * 8000, 1e-9);
        }
        VERIFY_CONTAINS(cooked(preset, "beach", {{"run", 4.0}, {"height", 0.5}}).summary,
                        "shore is at x = 3.2 m");
    }

    void anItemMayLackTheFieldsThatHaveDefaults()
    {
        Preset preset = tankWith({});
        const Values pool{
            {"shape", QString("box")}, {"min", QList<double>{0, 0, 0}}, {"max", QList<double>{4, 0.5, 1}}};
        preset.scene["liquid"] = {pool};
        QCOMPARE(cooked(preset, "fill", {}).scene, preset.scene);
        QCOMPARE(toText(tankEditor().turned(preset, pool, {{2, 0.25, 0.5}, 1, 30})["rotation"]), "[0,30,0]");
    }

    void theCountOfParticlesLeavesOutSolidsAndOverlaps()
    {
        const QByteArray scene = R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [3, 0.5, 1]},
                                               {"shape": "box", "min": [2, 0, 0], "max": [4, 0.5, 1]}],
                                    "obstacles": [{"shape": "sphere", "center": [1, 0.5, 0.5], "radius": 0.4}])";
        const double volume = 2 - 2 * std::numbers::pi * std::pow(0.4, 3) / 3;
        for (const double cell : {0.1, 0.005}) {
            const ParticleCount particles = startingParticles(Setup(tankWith(scene, cell)));
            COMPARE_RELATIVE(particles.count, 8 * volume / std::pow(cell, 3), 0.005);
            QCOMPARE(particles.text().startsWith("about"), cell < 0.1);
        }
        const Setup small(tankWith(scene));
        QCOMPARE(startingParticles(small).count, seedLiquid(small).particleCount);
    }

    void everyNewSceneRunsWithoutAWarningAndTakesEachRecipe()
    {
        const QFileInfoList files = QDir(":/new").entryInfoList();
        QCOMPARE(files.size(), 3);
        for (const QFileInfo& file : files) {
            Preset preset = loadPreset(file.filePath(), {&tankType()});
            for (const char* recipe : {"fill", "beach", "bar", "weir"}) {
                preset.scene = cooked(preset, recipe, {}).scene;
                QCOMPARE(Setup(preset).warnings(), QStringList());
            }
        }
    }

    void aDefaultOfZeroThatStandsForSomethingElseHasAName()
    {
        const QRegularExpression explained(R"((^|\. )0 (is|takes|follows|puts|chooses) )");
        QStringList named, unnamed;
        for (const SimulationType* type : {&tankType(), &springs::springsType(), &glass::glassType()})
            for (const Knob& knob : type->knobs)
                if (knob.defaultValue == Value(0.0) && knob.help.contains(explained))
                    (knob.zeroName.isEmpty() ? unnamed : named).append(knob.key);
        QVERIFY(named.contains("water.clarity"));
        QVERIFY2(unnamed.isEmpty(), qPrintable("These need zeroIs(): " + unnamed.join(", ")));
        QCOMPARE(findKnob(tankType().knobs, "water.clarity").parse("Auto"), Value(0.0));
    }
};

QTEST_GUILESS_MAIN(SceneEditsTest)
#include "scene_edits_test.moc"
