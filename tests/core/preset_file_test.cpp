#include "core/preset/preset_file.h"
#include "core/tank/tank_setup.h"
#include "tests/core/toy_type.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::test;

namespace {

const SimulationTypes kTypes{&toyType(), &tank::tankType()};

const QString kClean = R"({"format": 1, "simulation": "toy", "name": "Größe",
    "knobs": {"toy.count": 8, "toy.mode": "slow", "toy.lit": false, "toy.tint": "#aabbcc", "air.wind": [1, 2, 3]},
    "scene": {"props": [{"shape": "model", "file": "parts/hull.stl"}]}})";

Preset parse(const QByteArray& json)
{
    return parsePreset(json, kTypes, "/studies/a");
}

/// Whether `whole` has all of `part`. It may have more keys, as a later version will write.
bool covers(const QJsonValue& whole, const QJsonValue& part)
{
    if (part.isObject())
        return std::ranges::all_of(part.toObject().keys(),
                                   [&](const QString& key) { return covers(whole[key], part[key]); });
    if (!part.isArray())
        return whole == part;
    bool same = whole.toArray().size() == part.toArray().size();
    for (qsizetype i = 0; i < part.toArray().size(); ++i)
        same = same && covers(whole[i], part[i]);
    return same;
}

} // namespace

class PresetFileTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyTheSimulationIsRequired();
    void pathsAreTakenFromThePresetsFolder();
    void aSavedPresetOpensAsItWas();
    void aPresetAsPeopleSaveItEqualsTheCleanOne_data();
    void aPresetAsPeopleSaveItEqualsTheCleanOne();
    void textIsNotTakenForSyntax();
    void pathsMayHaveSpacesAndAnyLetters();
    void aBrokenPresetGetsItsPlaceAndRemedy_data();
    void aBrokenPresetGetsItsPlaceAndRemedy();
    void errorsNameTheFile();
    void aFilePastTheLimitIsRefused();
    void theFrozenFirstFormatOpensWhole();
};

#include "preset_file_test.moc"

void PresetFileTest::onlyTheSimulationIsRequired()
{
    const Preset preset = parse(R"({"simulation": "toy"})");
    QCOMPARE(preset.type, &toyType());
    QCOMPARE(preset.knobs.size(), 8);
    QCOMPARE(toText(preset.knobs["toy.count"]), "3");
    QVERIFY(preset.scene.isEmpty());
}

void PresetFileTest::pathsAreTakenFromThePresetsFolder()
{
    const Preset preset = parse(R"({"simulation": "toy", "knobs": {"toy.image": "../sky.png"},
                                    "scene": {"props": [{"shape": "model", "file": "parts\\hull.stl"}]}})");
    QCOMPARE(toText(preset.knobs["toy.image"]), "/studies/sky.png");
    QCOMPARE(toText(preset.scene["props"][0]["file"]), "/studies/a/parts/hull.stl");
    VERIFY_CONTAINS(formatPreset(preset, "/studies"), "\"a/parts/hull.stl\"");
}

void PresetFileTest::aSavedPresetOpensAsItWas()
{
    Preset preset = parse(R"({"simulation": "toy", "name": "水 \"%1\"", "description": "two\nlines",
        "knobs": {"toy.image": "sky.png", "toy.caption": "true", "toy.lit": false},
        "scene": {"props": [{"shape": "ball", "radius": 2}, {"shape": "model", "file": "hull.stl"}]}})");
    preset.knobs["toy.weight"] = 1.0 / 3;
    const QTemporaryDir folder;
    savePreset(preset, folder.filePath("saved.json"));
    QVERIFY(loadPreset(folder.filePath("saved.json"), kTypes) == preset);
}

void PresetFileTest::aPresetAsPeopleSaveItEqualsTheCleanOne_data()
{
    QTest::addColumn<QByteArray>("json");
    const auto changed = [](const char* name, const char* from, const char* to) {
        QVERIFY(kClean.contains(from));
        QTest::newRow(name) << QString(kClean).replace(from, to).toUtf8();
    };
    using enum QStringConverter::Encoding;
    for (const auto encoding : {Utf8, Utf16LE, Utf16BE, Utf32LE}) {
        const char* name = QStringConverter::nameForEncoding(encoding);
        QTest::addRow("%s with a mark", name)
            << QByteArray(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(kClean));
    }
    changed("CRLF", "\n", "\r\n");
    changed("line comments", "\n", " // a \"note, ]\r\n");
    changed("block comments", ":", " /* it's \" // */ :");
    changed("trailing commas in objects", "}", ",}");
    changed("trailing commas in lists", "]", ", // the last\n /* one */ ]");
    changed("a whole number with a point", "8", "8.0");
    changed("a whole number with an exponent", "8", "0.8E1");
    changed("the format with a point", "\"format\": 1", "\"format\": 1.0");
    changed("the simulation in capitals", "\"toy\"", "\"TOY\"");
    changed("a choice in capitals", "slow", "Slow");
    changed("a shape in capitals", "model", "MODEL");
    changed("a colour in capitals", "#aabbcc", "#AaBbCC");
    changed("a flag in capitals", "false", "False");
    changed("Windows separators", "parts/", ".\\\\parts\\\\");
}

void PresetFileTest::aPresetAsPeopleSaveItEqualsTheCleanOne()
{
    QFETCH(QByteArray, json);
    const Preset preset = parse(json);
    QVERIFY(preset == parse(kClean.toUtf8()));
    QCOMPARE(preset.name, "Größe");
    QCOMPARE(toText(preset.knobs["toy.count"]), "8");
}

void PresetFileTest::textIsNotTakenForSyntax()
{
    QCOMPARE(parse("{\"simulation\": \"toy\", \"name\": \"A, ] \\\" /* B, } // C\\\\\",}").name,
             "A, ] \" /* B, } // C\\");
}

void PresetFileTest::pathsMayHaveSpacesAndAnyLetters()
{
    const QTemporaryDir folder;
    const QString study = folder.filePath("Étude 水");
    QVERIFY(QDir().mkpath(study + "/my parts"));
    writeFile(study + "/my parts/Ü 1.OBJ", objBox({0, 0, 0}, {1, 1, 1}));
    writeFile(
        study + "/Run 1.JSON",
        R"({"simulation": "tank", "scene": {"liquid": [{"shape": "mesh", "file": "my parts\\Ü 1.OBJ"}]}})");
    const Preset preset = loadPreset(study + "/Run 1.JSON", kTypes);
    QCOMPARE(preset.name, "Run 1");
    QCOMPARE(tank::Setup(preset).scene.liquid[0].shape.halfSize, glm::dvec3(0.5));
}

void PresetFileTest::aBrokenPresetGetsItsPlaceAndRemedy_data()
{
    QTest::addColumn<QByteArray>("json");
    QTest::addColumn<QString>("message");
    const auto whole = [](const char* name, const QByteArray& json, const char* message) {
        QTest::newRow(name) << json << message;
    };
    const auto toy = [&](const char* name, const QByteArray& rest, const char* message) {
        whole(name, R"({"simulation": "toy", )" + rest + '}', message);
    };
    const auto props = [&](const char* name, const QByteArray& items, const char* message) {
        toy(name, R"("scene": {"props": )" + items + '}', message);
    };
    whole("empty", "", "line 1");
    whole("no comma", "{\n\"simulation\": \"toy\"\n\"name\": \"a\"}", "line 3");
    whole("a list", "[]", "must be a JSON object");
    whole("Latin-1", "{\"name\": \"\xe9t\xe9\"}", "UTF-8");
    whole("UTF-16 without a mark", QStringEncoder(QStringConverter::Utf16LE)(kClean), "UTF-8");
    whole("deep", QByteArray(100'000, '['), "nested more than");
    whole("a zero byte", QByteArray(R"({"simulation": "toy"})").append('\0') + "more", "UTF-8");
    whole("two documents", R"({"simulation": "toy"} {})", "line 1");
    whole("an open comment", R"({"simulation": "toy"} /*)", "line 1");
    whole("a comma alone", "{,}", "line 1");
    whole("too many values", '[' + QByteArray("0,").repeated(2'000'000), "limit of 2,000,000 values");
    QByteArray keys = "{";
    for (int i = 0; i <= 1000; ++i)
        keys += '"' + QByteArray::number(i) + "\": 0,";
    whole("too many keys", keys + '}', "limit of 1,000 keys");
    toy("two commas", R"("knobs": {"air.wind": [1, 2, 3,,]})", "line 1");
    toy("a repeated section", "\"knobs\": {},\n\n\"knobs\": {}", "line 3: the key \"knobs\" is given twice");
    toy("a key repeated by an escape", R"("name": "a", "n\u0061me": "b")", "given twice");
    toy("a lone backslash", R"("knobs": {"toy.image": "art\sky.png"})", "for each backslash");
    toy("a backslash before u", R"("knobs": {"toy.image": "art\up.png"})", "for each backslash");
    toy("a backslash before t", R"("knobs": {"toy.image": "art\tile.png"})", "toy.image: has a backslash");
    toy("a fraction for a count", R"("knobs": {"toy.count": 8.5})", "a whole number");
    whole("no simulation", "{}", "\"simulation\" is missing");
    whole("misspelt simulation", R"({"simulation": "tnak"})", "Did you mean \"tank\"?");
    toy("newer format", R"("format": 2, "novelty": 1)", "Update Meniscus");
    toy("format as text", R"("format": "1")", "Use 1");
    toy("misspelt section", R"("knob": {})", "Did you mean \"knobs\"?");
    toy("repeated key", R"("knobs": {"toy.count": 1, "toy.count": 2})", "\"toy.count\" is given twice");
    toy("misspelt knob", R"("knobs": {"toy.cont": 1})", "Did you mean \"toy.count\"?");
    toy("out of range", R"("knobs": {"toy.count": 11})", "knobs: toy.count: 11 is not allowed");
    toy("overflow", R"("knobs": {"toy.weight": 1e999})", "1e999");
    toy("null", R"("knobs": {"toy.weight": null})", "Use a number from 0 to 2");
    toy("number for text", R"("knobs": {"toy.caption": 1})", "double quotes");
    toy("misspelt list", R"("scene": {"prop": []})", "Did you mean \"props\"?");
    props("no list", "{}", "scene.props: must be a list");
    props("too many", "[{}, {}, {}, {}]", "at most 3");
    props("no shape", "[{}]", "Give one of: ball, model");
    props("no radius", R"([{"shape": "ball", "radius": 1}, {"shape": "ball"}])",
          "scene.props[1]: \"radius\" is missing");
    props("another shape's field", R"([{"shape": "ball", "file": "a"}])", "unknown key \"file\"");
}

void PresetFileTest::aBrokenPresetGetsItsPlaceAndRemedy()
{
    QFETCH(QByteArray, json);
    QFETCH(QString, message);
    VERIFY_CONTAINS(refusalOf([&] { parse(json); }), message);
}

void PresetFileTest::errorsNameTheFile()
{
    const QTemporaryDir folder;
    writeFile(folder.filePath("broken.json"), "{");
    for (const QString& path :
         {folder.filePath("broken.json"), folder.filePath("absent.json"), folder.path()})
        VERIFY_CONTAINS(refusalOf([&] { loadPreset(path, kTypes); }), path + ": ");
}

void PresetFileTest::aFilePastTheLimitIsRefused()
{
    const QTemporaryDir folder;
    QFile file(folder.filePath("huge.json"));
    QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(kMaxPresetBytes + 1));
    for (const QString& path : {file.fileName(), QString("/dev/zero")})
        VERIFY_CONTAINS(refusalOf([&] { loadPreset(path, kTypes); }), "larger than the limit of 32 MB");
}

void PresetFileTest::theFrozenFirstFormatOpensWhole()
{
    const QString path = MENISCUS_SOURCE_DIR "/tests/data/format-1.json";
    const Preset preset = loadPreset(path, kTypes);
    const QByteArray written = formatPreset(preset, {});
    const QJsonValue frozen = QJsonValue::fromJson(contentOf(path));
    QCOMPARE(frozen["knobs"].toObject().size(), 23);
    for (const char* key : {"simulation", "name", "description", "knobs", "scene"})
        QVERIFY2(covers(QJsonValue::fromJson(written)[key], frozen[key]), written.constData());
    QCOMPARE(tank::Setup(preset).cells, glm::ivec3(16, 10, 6));
}

QTEST_GUILESS_MAIN(PresetFileTest)
