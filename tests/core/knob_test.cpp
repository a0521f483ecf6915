#include "core/preset/preset_file.h"
#include "core/sweep/sweep_plan.h"
#include "tests/core/toy_type.h"
#include "tests/support/messages_and_files.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

Preset toyWith(const QStringList& assignments)
{
    Preset preset = defaultPreset(toyType());
    for (const QString& assignment : assignments)
        applyAssignment(preset, assignment);
    return preset;
}

struct Kite
{
    std::optional<double> span;
    std::optional<bool> tail;
    QString wind;
};

KnobTable<Kite> kiteKnobs()
{
    KnobTable<Kite> t;
    t.add(&Kite::span, "span", "Span", {}).limits(0, 2);
    t.add(&Kite::tail, "tail", "Tail", {})
        .activeWhenAny("wind", {"breeze", "gale"}, "It is calm.")
        .inactiveWhen("span", 0.0, "There is no kite.");
    t.add(&Kite::wind, "wind", "Wind", "calm").choices({"calm", "breeze", "gale"});
    return t;
}

} // namespace

class KnobTest : public QObject
{
    Q_OBJECT

private slots:
    void missingValuesTakeTheirDefaults()
    {
        const Toy toy = toyKnobs().read({});
        QVERIFY(toy.lit);
        QCOMPARE(toy.count, 3);
        QCOMPARE(toy.weight, 0.5);
        QCOMPARE(toy.wind, glm::dvec3(1, 0, -1));
        QCOMPARE(toy.mode, Toy::Mode::Fast);
        QCOMPARE(toy.tint.components(), glm::vec3(0, 128, 255) / 255.0f);
    }

    void assignmentsReachTheTypedSettings()
    {
        const Toy toy = toyKnobs().read(
            toyWith({"toy.lit=false", "toy.count=1e1", "toy.weight=.25", "air.wind=[0, -4.5,5]",
                     "toy.mode=SLOW", "toy.tint=#FF0001", "toy.caption=a=b, 12"})
                .knobs);
        QVERIFY(!toy.lit);
        QCOMPARE(toy.count, 10);
        QCOMPARE(toy.weight, 0.25);
        QCOMPARE(toy.wind, glm::dvec3(0, -4.5, 5));
        QCOMPARE(toy.mode, Toy::Mode::Slow);
        QCOMPARE(toy.tint.hex, 0xff0001u);
        QCOMPARE(toy.caption, "a=b, 12");
    }

    void textThatLooksLikeANumberStaysText()
    {
        QCOMPARE(toyKnobs().read(toyWith({"toy.caption=007"}).knobs).caption, "007");
    }

    void aPathIsTakenFromTheWorkingFolder()
    {
        QCOMPARE(toText(toyWith({"toy.image=sky.png"}).knobs["toy.image"]), QDir::currentPath() + "/sky.png");
    }

    void everyValueReadsBackFromItsText()
    {
        const Preset preset = toyWith({"toy.weight=0.30000000000000004", "air.wind=[1e-300,0.1,-5]"});
        for (const Knob& knob : toyType().knobs)
            QVERIFY2(knob.parse(toText(preset.knobs[knob.key])) == preset.knobs[knob.key],
                     qPrintable(knob.key));
    }

    void aBadAssignmentGetsItsRemedy_data()
    {
        QTest::addColumn<QString>("remedy");
        const auto row = [](const char* assignment, const char* remedy) {
            QTest::newRow(assignment) << remedy;
        };
        row("toy.weight=2.001", "toy.weight: 2.001 is not allowed. Use a number from 0 to 2 kg.");
        row("toy.weight=-1e-9", "from 0 to 2");
        row("toy.weight=nan", "from 0 to 2");
        row("toy.weight=inf", "from 0 to 2");
        row("toy.weight=0,5", "from 0 to 2");
        row("toy.weight=", "from 0 to 2");
        row("toy.count=2.5", "a whole number from 1 to 10");
        row("toy.lit=1", "true or false");
        row("air.wind=[1,2]", "a list of 3 numbers");
        row("air.wind=[1,2,6]", "from -5 to 5");
        row("air.wind=[]", "a list of 3 numbers");
        row("air.wind=1,2,3", "in brackets");
        row("toy.mode=quick", "one of slow, fast");
        row("toy.tint=red", "a colour");
        row("toy.wieght=1", "Did you mean \"toy.weight\"?");
        row("toy.weight", "KEY=VALUE");
    }

    void aBadAssignmentGetsItsRemedy()
    {
        QFETCH(QString, remedy);
        VERIFY_CONTAINS(refusalOf([] { toyWith({QTest::currentDataTag()}); }), remedy);
    }

    void aKnobSaysWhyItHasNoEffect()
    {
        const Knob& weight = toyType().knobs[2];
        QCOMPARE(weight.inactiveReason(toyWith({}).knobs), "");
        QCOMPARE(weight.inactiveReason(toyWith({"toy.lit=false"}).knobs), "Unlit.");
    }

    void theFirstConditionThatFailsGivesTheReason()
    {
        const Knob tail = kiteKnobs().knobs()[1];
        QCOMPARE(tail.inactiveReason({{"wind", "calm"}, {"span", 0.0}}), "It is calm.");
        QCOMPARE(tail.inactiveReason({{"wind", "gale"}, {"span", 0.0}}), "There is no kite.");
        QCOMPARE(tail.inactiveReason({{"wind", "breeze"}, {"span", 1.0}}), "");
    }

    void anOptionalKnobIsUnsetUntilItIsGiven()
    {
        const SimulationType type{"kite", "Kite", {}, kiteKnobs().knobs(), {}, [](const Preset&) {}};
        Preset preset = parsePreset(R"({"simulation": "kite", "knobs": {"tail": null}})", {&type}, {});
        QVERIFY(!kiteKnobs().read(preset.knobs).span && !kiteKnobs().read(preset.knobs).tail);
        QVERIFY(formatPreset(preset, {}).contains(R"("tail": "auto")"));

        applyAssignment(preset, "span=0");
        applyAssignment(preset, "tail=false");
        const Kite given = kiteKnobs().read(parsePreset(formatPreset(preset, {}), {&type}, {}).knobs);
        QVERIFY(given.span == 0.0 && given.tail == false);

        QVERIFY(parseVariation(preset, "tail=auto,true").values == (QList<Value>{leftOut(), true}));
        VERIFY_CONTAINS(refusalOf([&] { applyAssignment(preset, "tail=1"); }), "true or false, or auto");
    }

    void onlyChangedKnobsDiffer()
    {
        const auto knobs = differingKnobs(toyWith({}), toyWith({"toy.count=4", "toy.weight=0.5"}));
        QCOMPARE(knobs.size(), 1u);
        QCOMPARE(knobs.front()->key, "toy.count");
    }
};

QTEST_GUILESS_MAIN(KnobTest)
#include "knob_test.moc"
