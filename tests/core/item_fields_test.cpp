// The two sorts of field that only scene items have: a set of choices, and one that may be left out.
#include "core/model/knob_table.h"
#include "core/model/simulation_type.h"
#include "core/preset/preset_file.h"
#include "core/sweep/sweep_plan.h"
#include "tests/support/messages_and_files.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

struct Kite
{
    QString name;
    QStringList free;
    std::optional<double> mass;
    std::optional<glm::dvec3> center;
};

const KnobTable<Kite>& kiteFields()
{
    static const auto table = [] {
        KnobTable<Kite> t;
        t.add(&Kite::name, "name", "Name", "");
        t.add(&Kite::free, "free", "Free", {"x", "y"}).choices({"x", "y", "rz"});
        t.add(&Kite::mass, "mass", "Mass", {}).unit("kg").limits(1, 9);
        t.add(&Kite::center, "center", "Centre", {}).limits(-5, 5).whenLeftOut("its middle");
        return t;
    }();
    return table;
}

Preset skyWith(const QByteArray& fields, const QStringList& assignments = {})
{
    static const SimulationType sky{.key = "sky",
                                    .label = "Sky",
                                    .defaultPreset = {},
                                    .knobs = {},
                                    .scene = {{"kites", "", {{"", kiteFields().knobs()}}, 3}},
                                    .check = [](const Preset&) {}};
    Preset preset = parsePreset(
        R"({"simulation": "sky", "scene": {"kites": [{"name": "k", )" + fields + "}]}}", {&sky}, {});
    for (const QString& assignment : assignments)
        applyAssignment(preset, "scene.kites.k." + assignment);
    return preset;
}

Kite kiteWith(const QByteArray& fields, const QStringList& assignments = {})
{
    return kiteFields().read(skyWith(fields, assignments).scene["kites"].front());
}

} // namespace

class ItemFieldsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSetTakesItsWordsInAnyCaseAndOrder()
    {
        const QStringList expected{"y", "rz"};
        QCOMPARE(kiteWith("").free, (QStringList{"x", "y"}));
        QCOMPARE(kiteWith(R"("free": ["RZ", "y", "y"])").free, expected);
        QCOMPARE(kiteWith(R"("free": [])").free, QStringList());
        QCOMPARE(kiteWith("", {"free=[]"}).free, QStringList());
        for (const char* typed : {"free=[y,rz]", R"(free=["y", "rz"])", "free=rz,Y"})
            QCOMPARE(kiteWith("", {typed}).free, expected);
    }

    void aFieldThatIsLeftOutHasNoValue()
    {
        QVERIFY(!kiteWith("").mass && !kiteWith(R"("center": null)").center);
        QCOMPARE(kiteWith(R"("center": [1, 2, 3])").center, glm::dvec3(1, 2, 3));
        QCOMPARE(kiteWith("", {"mass=2.5"}).mass, 2.5);
        QVERIFY(!kiteWith(R"("mass": 2)", {"mass=Auto"}).mass);
    }

    void savingWritesASetAsAListAndLeavesOutWhatWasLeftOut()
    {
        const QByteArray saved =
            formatPreset(skyWith(R"("center": [1, 2, 3])", {"free=rz", "center=auto", "mass=2"}), {});
        QVERIFY2(saved.contains(R"({"name": "k", "free": ["rz"], "mass": 2})"), saved);
    }

    void bothCanBeVaried()
    {
        QCOMPARE(parseVariation(skyWith(""), "scene.kites.k.free=[x,y],rz,[]").values,
                 (QList<Value>{QStringList{"x", "y"}, QStringList{"rz"}, QStringList()}));
        QCOMPARE(parseVariation(skyWith(""), "scene.kites.k.mass=auto,2").values,
                 (QList<Value>{leftOut(), 2.0}));
        QCOMPARE(parseVariation(skyWith(""), "scene.kites.k.mass=1:3:3").values,
                 (QList<Value>{1.0, 2.0, 3.0}));
    }

    void aRefusalSaysWhatIsAllowed()
    {
        VERIFY_CONTAINS(refusalOf([] { skyWith(R"("free": ["y", "roll"])"); }),
                        "free: [y,roll] is not allowed. Use a list in brackets with any of x, y, rz.");
        VERIFY_CONTAINS(refusalOf([] { skyWith(R"("free": [1])"); }), "any of x, y, rz");
        VERIFY_CONTAINS(refusalOf([] { skyWith(R"("center": [1, 2])"); }), "3 numbers");
        VERIFY_CONTAINS(refusalOf([] { skyWith(R"("center": "low")"); }), "or auto (its middle)");
        VERIFY_CONTAINS(refusalOf([] { skyWith("", {"center.y=1"}); }), "Set the whole of it first");
        VERIFY_CONTAINS(refusalOf([] { skyWith("", {"mass=0"}); }), "from 1 to 9 kg, or auto");
        VERIFY_CONTAINS(refusalOf([] { parseVariation(skyWith(""), "scene.kites.k.mass=auto:3:3"); }),
                        "mass: auto can't be an end");
    }
};

QTEST_GUILESS_MAIN(ItemFieldsTest)
#include "item_fields_test.moc"
