#include "core/preset/preset_file.h"
#include "core/tank/tank_setup.h"
#include "tests/core/toy_type.h"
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
    void commentsAndByteOrderMarksAreRead();
    void aBrokenPresetGetsItsPlaceAndRemedy_data();
    void aBrokenPresetGetsItsPlaceAndRemedy();
    void errorsNameTheFile();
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

void PresetFileTest::commentsAndByteOrderMarksAreRead()
{
    const QString text = "// a note\r\n{\"simulation\": \"toy\", /* another */ \"name\": \"Größe\"}";
    for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE})
        QCOMPARE(parse(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text)).name, "Größe");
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
    whole("deep", QByteArray(100'000, '['), "nested more than");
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
