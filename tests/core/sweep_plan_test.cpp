#include "core/model/preset_keys.h"
#include "core/preset/preset_file.h"
#include "core/sweep/sweep_plan.h"
#include "core/tank/tank_setup.h"
#include "tests/support/messages_and_files.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

Preset plannedTank()
{
    return parsePreset(R"({"simulation": "tank", "scene": {
        "liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.3, 0.4, 0.4]}],
        "obstacles": [{"name": "v1.2 =ball", "shape": "sphere", "center": [1, 0, 0], "radius": 0.1},
                      {"name": "twin", "shape": "sphere", "center": [1, 0, 0], "radius": 0.1},
                      {"name": "twin", "shape": "sphere", "center": [1, 0, 0], "radius": 0.1}],
        "probes": [{"name": "f", "kind": "force"}]}})",
                       {&tank::tankType()}, {});
}

} // namespace

class SweepPlanTest : public QObject
{
    Q_OBJECT

private slots:
    void listsAndRangesGiveTheirValues_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* text, const char* values) { QTest::newRow(text) << values; };
        row("transfer.scheme=flip, APIC", "flip apic");
        row("physics.gravity=[0,-1,0],[0,-2,0]", "[0,-1,0] [0,-2,0]");
        row("transfer.flip_blend=0.1:0.5:5", "0.1 0.2 0.3 0.4 0.5");
        row("motion.phase=-0.1:0.2:4", "-0.1 0 0.1 0.2");
        row("grid.cell_size=0.08:0.01:4:log", "0.08 0.04 0.02 0.01");
        row("physics.gravity=[0,-1,0]:[0,-9,0]:3:log", "[0,-1,0] [0,-3,0] [0,-9,0]");
        row("random.seed=1:11:4", "1 4 8 11");
        row("scene.probes.f.obstacle=a\\,b,c:d", "a,b c:d");
    }

    void listsAndRangesGiveTheirValues()
    {
        QStringList values;
        for (const Value& value : parseVariation(plannedTank(), QTest::currentDataTag()).values)
            values.append(toText(value));
        QTEST(values.join(' '), "expected");
    }

    void aBadVariationGetsItsRemedy_data()
    {
        QTest::addColumn<QString>("remedy");
        const auto row = [](const char* text, const char* remedy) { QTest::newRow(text) << remedy; };
        row("random.seed", "KEY=A,B,C");
        row("random.seed=1,,2", "a whole number");
        row("random.seed=1:2", "FROM:TO:COUNT");
        row("random.seed=1:2:1", "Use 2 to 1,000");
        row("random.seed=1:2:3", "Lower its count");
        row("transfer.flip_blend=0:1:2:log", "leave out :log");
        row("transfer.flip_blend=0:2:3", "from 0 to 1");
        row("scene.obstacles=1", "scene.LIST.NAME.FIELD");
        row("scene.obstacle.twin.radius=1", "Did you mean \"obstacles\"?");
        row("scene.obstacles.v1.2 ball.radius=1", "Did you mean \"v1.2 =ball\"?");
        row("scene.obstacles.twin.radius=1", "several items");
        row("scene.obstacles.2.raduis=1", "Did you mean \"radius\"?");
        row("scene.obstacles.2.radius=-1", "scene.obstacles.2.radius: -1 is not allowed");
        row("physics.gravity[3]=1", "has no component 3. Use one of x, y, z");
        row("physics.gravty.y=1", "Did you mean \"physics.gravity\"?");
        row("physics.density.x=1", "is no vector");
        row("tank.size.x=-1", "tank.size.x: -1 is not allowed. Use a number");
    }

    void aBadVariationGetsItsRemedy()
    {
        QFETCH(QString, remedy);
        VERIFY_CONTAINS(refusalOf([] { parseVariation(plannedTank(), QTest::currentDataTag()); }), remedy);
    }

    void setReachesTheFieldsOfItems()
    {
        Preset preset = plannedTank();
        applyAssignment(preset, "scene.obstacles.v1.2 =ball.radius=0.25");
        applyAssignment(preset, "scene.liquid.0.max=[0.1,0.2,0.3]");
        QCOMPARE(toText(preset.scene["obstacles"][0]["radius"]), "0.25");
        QCOMPARE(toText(preset.scene["obstacles"][1]["radius"]), "0.1");
        QCOMPARE(toText(preset.scene["liquid"][0]["max"]), "[0.1,0.2,0.3]");
    }

    void setAndVaryReachOneNumberOfAVector()
    {
        Preset preset = plannedTank();
        for (const char* assignment :
             {"physics.gravity.x=1", "physics.gravity[1]=-2", "physics.gravity.2=1/4",
              "scene.obstacles.v1.2 =ball.center.y=0.5", "scene.liquid.0.max[2]=0.2"})
            applyAssignment(preset, assignment);
        QCOMPARE(toText(preset.knobs["physics.gravity"]), "[1,-2,0.25]");
        QCOMPARE(toText(preset.scene["obstacles"][0]["center"]), "[1,0.5,0]");
        QCOMPARE(toText(preset.scene["liquid"][0]["max"]), "[0.3,0.4,0.2]");

        const Variation down = parseVariation(preset, "physics.gravity[1]=-1:-3:3");
        QCOMPARE(down.knob.key, "physics.gravity.y");
        QCOMPARE(toText(sweepCases(preset, {down}).back().preset.knobs["physics.gravity"]), "[1,-3,0.25]");
        VERIFY_CONTAINS(
            refusalOf([&] { caseCount({down, parseVariation(preset, "physics.gravity=[0,0,0]")}); }),
            "both as a whole");
    }

    void everyListedKeyTakesItsOwnValue()
    {
        Preset preset = plannedTank();
        for (const Knob& knob : variableKeys(preset))
            applyAssignment(preset, knob.key + '=' + toText(valueAt(preset, knob.key)));
        QVERIFY(preset == plannedTank());
        QCOMPARE(findKnob(variableKeys(preset), "scene.obstacles.v1.2 =ball.radius").unit, "m");
    }

    void theCasesAreEveryCombination()
    {
        const Preset base = plannedTank();
        const std::vector varied{parseVariation(base, "random.seed=5,6"),
                                 parseVariation(base, "scene.obstacles.1.radius=1,2,3")};
        QStringList found;
        for (const SweepCase& each : sweepCases(base, varied))
            found.append(toText(each.preset.knobs["random.seed"]) +
                         toText(each.preset.scene["obstacles"][1]["radius"]));
        QCOMPARE(found.join(' '), "51 52 53 61 62 63");
        VERIFY_CONTAINS(refusalOf([&] { caseCount({varied[0], varied[0]}); }), "twice");
        VERIFY_CONTAINS(
            refusalOf([&] { caseCount({varied[1], parseVariation(base, "random.seed=1:334:334")}); }),
            "1,002 cases");
    }

    void aCaseThatMakesNoSenseIsNamed()
    {
        const std::vector varied{parseVariation(plannedTank(), "scene.liquid.0.min=[0,0,0],[1,0,0]")};
        VERIFY_CONTAINS(refusalOf([&] { checkCases(sweepCases(plannedTank(), varied), varied); }),
                        "case-001 (scene.liquid.0.min=[1,0,0])");
    }
};

QTEST_GUILESS_MAIN(SweepPlanTest)
#include "sweep_plan_test.moc"
