#include "core/glass/glass_settings.h"
#include "core/preset/comparison.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/preset/preset_png.h"
#include "core/tank/tank_setup.h"
#include "tests/app/program.h"

#include <QImage>

using namespace meniscus;
using namespace meniscus::test;

namespace {

SimulationTypes sharedTypes()
{
    return {&tank::tankType(), &glass::glassType()};
}

/// Runs the command in a shell, for no steps, and returns the preset that the program says it ran.
Preset presetRunBy(const QString& command, const QString& folder)
{
    const User user;
    QProcess shell;
    shell.setWorkingDirectory(user.path("."));
    shell.setProcessEnvironment(user.environment);
    shell.start("sh", {"-c", "meniscus() { '" MENISCUS_PROGRAM "' \"$@\" --steps 0; }\n" + command});
    if (const Outcome outcome = outcomeOf(shell); outcome.code != 0)
        throw runFailed(outcome.err);
    return loadPreset(user.path(folder + "/preset.json"), sharedTypes());
}

} // namespace

class PresetSharingTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunsPictureRepeatsTheRun()
    {
        const User user;
        VERIFY_EXIT(user.run("run tiny.json --out a --steps 2 --set physics.density=700"), 0);
        VERIFY_EXIT(user.run("run a/final.png --out b --steps 2"), 0);
        QCOMPARE(user.json("b/preset.json")["knobs"]["physics.density"].toInt(), 700);
        QCOMPARE(user.json("b/run.json")["state_hash"], user.json("a/run.json")["state_hash"]);
        // libpng drops a chunk whose layout or checksum is wrong.
        const QString text = QImage(user.path("a/final.png")).text("Meniscus preset");
        QCOMPARE(QJsonValue::fromJson(text.toUtf8()), user.json("a/preset.json"));
    }

    void aPlainOrDamagedPictureIsRefused()
    {
        const User user;
        const QString path = user.path("a.png");
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(Qt::blue);
        QVERIFY(image.save(path));
        const auto refusal = [&] { return refusalOf([&] { loadPreset(path, sharedTypes()); }); };
        VERIFY_CONTAINS(refusal(), "a.png: this picture carries no preset");

        image.setText(kPresetInPicture, R"({"simulation": "tank"})");
        QVERIFY(image.save(path));
        const QByteArray whole = contentOf(path);
        for (qsizetype size = 8; size < whole.indexOf('}') + 5; ++size) {
            writeFile(path, whole.left(size));
            VERIFY_CONTAINS(refusal(), "this picture");
        }
        writeFile(path, QByteArray(whole).replace("tank", "tonk"));
        VERIFY_CONTAINS(refusal(), "damaged");
    }

    void aPictureKeepsEveryLetterOfItsPreset()
    {
        for (const QString name : {"two  spaces", "Größe", "水 \\n\\n: ≈"}) {
            const User user;
            writeFile(user.path("p.json"),
                      QString(R"({"simulation": "glass", "name": "%1"})").arg(name).toUtf8());
            VERIFY_EXIT(user.run("run p.json --out a --steps 0 --size 16x16"), 0);
            QVERIFY(loadPreset(user.path("a/final.png"), sharedTypes()) ==
                    loadPreset(user.path("p.json"), sharedTypes()));
        }
    }

    void aPictureOfThePreviousReleaseOpens()
    {
        const Preset preset = loadPreset(MENISCUS_SOURCE_DIR "/tests/data/picture-1.png", sharedTypes());
        QCOMPARE(preset.name, "Größe  水");
        QCOMPARE(toText(preset.knobs["physics.density"]), "700");
    }

    void aFileThatABuiltInNameHidesIsToldOf()
    {
        const User user;
        QVERIFY(QFile::copy(user.path("tiny.json"), user.path("glass")));
        VERIFY_CONTAINS(user.run("run glass --out a --steps 0 --no-picture").err, "write ./glass");
        VERIFY_CONTAINS(user.run("sweep glass --out s --vary random.seed=1 --dry-run").err, "write ./glass");
        QVERIFY(!user.run("run ./glass --out b --steps 0 --no-picture").err.contains("warning"));
        QCOMPARE(user.json("b/preset.json")["simulation"], "tank");
    }

    void differencesCoverKnobsAndTheScene()
    {
        const Preset drop = loadPreset("drop", sharedTypes());
        Preset edited = drop;
        edited.knobs["grid.cell_size"] = 0.05;
        edited.scene["liquid"][1]["radius"] = 0.2;
        edited.scene["probes"].removeLast();
        QStringList rows;
        for (const Difference& row : differences(edited, drop))
            rows.append(row.key + '|' + row.first + '|' + row.second.section(',', 0, 0));
        QCOMPARE(rows, QStringList({"grid.cell_size|0.05 m|0.04 m", "scene.liquid[1].radius|0.2 m|0.15 m",
                                    "scene.probes[1]||pressure"}));
        QCOMPARE(differences(drop, loadPreset("glass", sharedTypes())).size(), 1);
    }

    void aCopiedCommandRunsTheSameSettings()
    {
        Preset glass = loadPreset("glass", sharedTypes());
        glass.knobs["headline.text"] = QString("It's \"$HOME\" & `more`");
        const QString command = runCommandFor(glass, {"gone.json", "drop", "glass"}, sharedTypes());
        QVERIFY(command.startsWith("meniscus run glass "));
        QVERIFY(presetRunBy(command, "liquid-glass-run") == glass);

        Preset drop = loadPreset("drop", sharedTypes());
        drop.scene["liquid"].removeFirst(); // which --set can't say
        QVERIFY(presetRunBy(runCommandFor(drop, {"drop"}, sharedTypes()), "drop-run") == drop);
    }

    void anExportedPresetTakesItsFilesAlong()
    {
        const User user;
        Preset preset = loadPreset("glass", sharedTypes());
        const QString key = std::ranges::find(preset.type->knobs, Knob::Type::File, &Knob::type)->key;
        writeFile(user.path("photo.jpg"), "pixels");
        preset.knobs[key] = user.path("photo.jpg");
        savePresetWithFiles(preset, user.path("shared.json"));
        QCOMPARE(user.json("shared.json")["knobs"][key].toString(), "shared-files/photo.jpg");
        QCOMPARE(contentOf(user.path("shared-files/photo.jpg")), "pixels");
    }
};

QTEST_GUILESS_MAIN(PresetSharingTest)
#include "preset_sharing_test.moc"
