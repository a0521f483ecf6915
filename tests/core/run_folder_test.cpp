#include "core/preset/preset_file.h"
#include "core/study/run_folder.h"
#include "tests/core/toy_type.h"
#include "tests/support/messages_and_files.h"

#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::test;
using enum RunFolder::EarlierRun;

namespace {

Preset toyWithFiles(const QString& image, const QStringList& models = {})
{
    Preset preset = defaultPreset(toyType());
    preset.knobs["toy.image"] = image.isEmpty() ? image : QFileInfo(image).absoluteFilePath();
    for (const QString& model : models)
        preset.scene["props"].append(
            {{"shape", QString("model")}, {"file", QFileInfo(model).absoluteFilePath()}});
    return preset;
}

void put(const QString& path, const QByteArray& content)
{
    QDir().mkpath(QFileInfo(path).path());
    writeFile(path, content);
}

void startRun(const Preset& preset, RunFolder::EarlierRun earlier)
{
    RunFolder("out", preset, earlier).write({});
}

} // namespace

class RunFolderTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        QVERIFY(QDir::setCurrent(m_folder->path()));
    }

    void aMovedFolderStillHasEveryFileThatItsPresetNames()
    {
        put("in/final.png", "image");
        put("in/a/hull.stl", "first");
        put("in/b/hull.stl", "second");
        startRun(toyWithFiles("in/final.png", {"in/a/hull.stl", "in/b/hull.stl", "in/a/hull.stl"}), Refuse);
        QVERIFY(QDir("in").removeRecursively());
        QVERIFY(QDir().rename("out", "moved"));

        QCOMPARE(namesIn("moved"),
                 QStringList({"final-2.png", "hull-2.stl", "hull.stl", "preset.json", "run.json"}));
        const Preset preset = loadPreset("moved/preset.json", {&toyType()});
        QCOMPARE(contentOf(toText(preset.knobs["toy.image"])), "image");
        QByteArrayList models;
        for (const Values& prop : preset.scene["props"])
            models.append(contentOf(toText(prop["file"])));
        QCOMPARE(models, QByteArrayList({"first", "second", "first"}));
    }

    void aMissingFileIsRefusedBeforeTheFolderIsMade()
    {
        VERIFY_CONTAINS(refusalOf([] { startRun(toyWithFiles("absent.png"), Refuse); }), "absent.png");
        QCOMPARE(namesIn("."), QStringList());
    }

    void aUsersOwnPresetIsNotWrittenOver()
    {
        put("out/preset.json", "mine");
        VERIFY_CONTAINS(refusalOf([] { startRun(toyWithFiles({}), Refuse); }), "--force");
        QCOMPARE(contentOf("out/preset.json"), "mine");
        QCOMPARE(namesIn("out"), QStringList{"preset.json"});
    }

    void replacingARunRemovesOnlyWhatItWrote()
    {
        put("sky.png", "copied");
        put("out/hull.stl", "the user's own");
        put("out/notes.txt", "notes");
        startRun(toyWithFiles("sky.png", {"out/hull.stl"}), Refuse);
        put("out/final.png", "stale");
        startRun(toyWithFiles({}), Replace);
        QCOMPARE(namesIn("out"), QStringList({"hull.stl", "notes.txt", "preset.json", "run.json"}));
    }

    void aRunCanReplaceItselfFromItsOwnPreset()
    {
        put("sky.png", "image");
        startRun(toyWithFiles("sky.png"), Refuse);
        startRun(loadPreset("out/preset.json", {&toyType()}), Replace);
        QCOMPARE(contentOf("out/sky.png"), "image");
        startRun(toyWithFiles({}), Replace);
        QCOMPARE(namesIn("out"), QStringList({"preset.json", "run.json"}));
    }

    void anOutputThatThePresetNamesIsNotReplaced()
    {
        put("out/final.png", "picture");
        VERIFY_CONTAINS(refusalOf([] { startRun(toyWithFiles("out/final.png"), Replace); }), "final.png");
        QCOMPARE(contentOf("out/final.png"), "picture");
    }

    void anEditedRecordRemovesNothingOutsideTheFolder()
    {
        put("thesis.tex", "years");
        put("out/run.json", "{\"copied_files\": [\"../thesis.tex\", \"..\", 7]}");
        startRun(toyWithFiles({}), Replace);
        QCOMPARE(contentOf("thesis.tex"), "years");
    }

    void aFolderTakesOneWriterAtATime()
    {
        {
            const RunFolder first("out", toyWithFiles({}), Refuse);
            VERIFY_CONTAINS(refusalOf([] { startRun(toyWithFiles({}), Replace); }), "another Meniscus");
            QVERIFY(QFile::exists("out/preset.json"));
        }
        QCOMPARE(refusalOf([] { startRun(toyWithFiles({}), Replace); }), "(accepted)");
    }

    void aNewFolderIsNeverAnOldOne()
    {
        put("run-2", "a file");
        QCOMPARE(RunFolder::makeNew("run"), "run");
        QCOMPARE(RunFolder::makeNew("run"), "run-3");
    }

private:
    std::unique_ptr<QTemporaryDir> m_folder;
};

QTEST_GUILESS_MAIN(RunFolderTest)
#include "run_folder_test.moc"
