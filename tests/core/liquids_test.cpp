// Which of a liquid's terms act on a grid, and what the window tells of them.
#include "core/preset/preset_file.h"
#include "core/tank/liquid_terms.h"
#include "core/tank/liquids.h"
#include "core/tank/substeps.h"
#include "tests/support/messages_and_files.h"

using namespace meniscus;
using namespace meniscus::tank;

namespace {

/// A pool 10 cm deep.
Setup poolWith(const QStringList& assignments)
{
    Preset preset = parsePreset(R"({"simulation": "tank", "knobs": {"tank.size": [0.2, 0.2, 0.2]},
                                    "scene": {"liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.2, 0.1, 0.2]}]}})",
                                {&tankType()}, {});
    for (const QString& assignment : assignments)
        applyAssignment(preset, assignment);
    return Setup(preset);
}

} // namespace

class LiquidsTest : public QObject
{
    Q_OBJECT

private slots:
    void theTermsOfWaterActOnTheCellsThatTheManualNames()
    {
        const auto termsAt = [](const char* cell) {
            return LiquidTerms(poolWith({QString("grid.cell_size=") + cell}).settings);
        };
        QCOMPARE(termsAt("0.0021").viscosity, 1e-6);
        QVERIFY(!termsAt("0.0022").hasStress);
        QCOMPARE(termsAt("0.0054").tension, 7.28e-5);
        QCOMPARE(termsAt("0.0055").tension, 0);
        QVERIFY(LiquidTerms(poolWith({"physics.roughness=0.001"}).settings).hasStress);
    }

    void onlySurfaceTensionShortensTheSubsteps()
    {
        const auto countWith = [](const char* assignment) {
            return countSubsteps(poolWith({"grid.cell_size=0.001", "physics.gravity=[0,0,0]", assignment}), 0,
                                 0.1, 0);
        };
        QCOMPARE(countWith("physics.viscosity=1000"), countWith("physics.viscosity=0"));
        QCOMPARE(countWith("physics.viscosity=0"), int(std::ceil(0.1 * std::sqrt(2 * 7.28e-5 / 1e-9))));
        QCOMPARE(countWith("physics.surface_tension=0"), 1);
    }

    void theSummaryHasTheScenesNumbers()
    {
        // √(g·0.1 m) is 0.990 m/s.
        const QString water = liquidSummary(poolWith({"grid.cell_size=0.004"}));
        VERIFY_CONTAINS(water, "Reynolds number is 99,000, Weber's 1,300 and Bond's 1,300");
        VERIFY_CONTAINS(water, "viscosity can't matter, and surface tension acts, but needs finer cells");
        VERIFY_CONTAINS(liquidSummary(poolWith({"physics.viscosity=10"})), "viscosity is resolved");
    }

    void theFirstLiquidIsTheDefaultAndAllAreAllowed()
    {
        const std::vector<Knob>& knobs = tankType().knobs;
        const KnobMenu menu = liquidMenu();
        for (const auto [key, value] : menu.entries.front().knobs.asKeyValueRange())
            QCOMPARE(toText(value), toText(findKnob(knobs, key).defaultValue));
        for (const KnobMenu::Entry& entry : menu.entries)
            for (const auto [key, value] : entry.knobs.asKeyValueRange())
                QCOMPARE(toText(findKnob(knobs, key).checked(value)), toText(value));
    }
};

QTEST_GUILESS_MAIN(LiquidsTest)
#include "liquids_test.moc"
