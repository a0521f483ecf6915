#include "core/preset/preset_file.h"
#include "core/run/checkpoint.h"
#include "core/run/run_folder.h"
#include "tests/core/toy_type.h"
#include "tests/support/messages_and_files.h"

#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>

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

QString failureOf(const std::function<void()>& write)
{
    try {
        write();
    } catch (const Error& error) {
        return error.message();
    }
    return "(written)";
}

void startRun(const Preset& preset, RunFolder::EarlierRun earlier, const ExportOptions& exports = {})
{
    RunFolder folder("out", preset, earlier, exports);
    folder.start(0);
    folder.write({});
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

    void aUsersOwnFileIsNeverWrittenOver()
    {
        for (const QString name : {"preset.json", "run.json", "metrics.csv", "final.png", "exports.csv",
                                   "frames.mp4", "frames/frame_00003.png", "grid.pvd"}) {
            put("out/" + name, R"({"status": "finished"})");
            for (const auto earlier : {Refuse, Continue, Replace})
                VERIFY_CONTAINS(refusalOf([&] { startRun(toyWithFiles({}), earlier); }), name);
            QCOMPARE(contentOf("out/" + name), R"({"status": "finished"})");
            QCOMPARE(namesIn("out").size(), 1);
            QVERIFY(QDir("out").removeRecursively());
        }
    }

    void whatAUserAddsToARunStaysTheirs()
    {
        startRun(toyWithFiles({}), Refuse, {.picture = false});
        for (const char* name : {"out/final.png", "out/frames.mp4", "out/frames/frame_00000.png"})
            put(name, "mine");
        for (const auto earlier : {Continue, Replace}) {
            VERIFY_CONTAINS(refusalOf([&] { startRun(toyWithFiles({}), earlier); }), "final.png");
            VERIFY_CONTAINS(refusalOf([&] {
                                startRun(toyWithFiles({}), earlier,
                                         {.kinds = {&kFrameExport}, .picture = false});
                            }),
                            "frame_00000.png");
            startRun(toyWithFiles({}), earlier, {.kinds = {&kGridExport}, .picture = false});
        }
        QCOMPARE(namesIn("out"),
                 QStringList({"final.png", "frames", "frames.mp4", "preset.json", "run.json"}));
    }

    void aRecordWithoutOutputsClaimsOnlyTheKindsThatWereExported()
    {
        put("out/run.json", R"({"status": "finished", "steps": 4, "planned_steps": 4})");
        put("out/exports.csv", "number,step,time_s\n0,0,0\n1,4,0.04\n");
        for (const char* name : {"particles/particles_00000.vtp", "particles/particles_00001.vtp",
                                 "particles.pvd", "frames.mp4", "frames/frame_00000.png", "grid.pvd"})
            put(QString("out/") + name, "content");
        startRun(toyWithFiles({}), Replace);
        QCOMPARE(namesIn("out"),
                 QStringList({"frames", "frames.mp4", "grid.pvd", "preset.json", "run.json"}));
    }

    void aDamagedRecordGivesWayToForce()
    {
        startRun(toyWithFiles({}), Refuse);
        const QByteArray whole = contentOf("out/run.json");
        for (const QByteArray& damaged :
             {QByteArray("{\"sta"), QByteArray(), whole.left(7), whole.left(90), QByteArray(90, '\0')}) {
            put("out/run.json", damaged);
            VERIFY_CONTAINS(refusalOf([] { startRun(toyWithFiles({}), Continue); }), "damaged run.json");
            QCOMPARE(refusalOf([] { startRun(toyWithFiles({}), Replace); }), "(accepted)");
        }
    }

    void aFolderThatWasRenamedIsNamedAsTheCause()
    {
        RunFolder folder("out", toyWithFiles({}), Refuse, {});
        folder.start(0);
        QVERIFY(QDir().rename("out", "other"));
        VERIFY_CONTAINS(failureOf([&] { folder.write({}); }), "out: was moved or removed");
        VERIFY_CONTAINS(failureOf([] { Checkpoints("out").add({}); }), "there is no folder out.");
    }

    void aWriteThatIsCutShortNamesItsCause()
    {
        // A limit on a file's size cuts a write short just as a full disk does.
        const QString text(3000, 'x');
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{1000, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QStringList messages{failureOf([&] { writeFile("a", text.toUtf8()); }),
                                   failureOf([&] { CsvWriter("b", QStringList{text}); }), failureOf([&] {
                                       Checkpoint large;
                                       large.state = text.toUtf8();
                                       Checkpoints(".").add(large);
                                   })};
        setrlimit(RLIMIT_FSIZE, &usual);
        for (const QString& message : messages)
            VERIFY_CONTAINS(message, "(File too large). Raise the limit");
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
        startRun(toyWithFiles({}), Refuse);
        put("out/final.png", "picture");
        VERIFY_CONTAINS(refusalOf([] { startRun(toyWithFiles("out/final.png"), Replace); }), "final.png");
        QCOMPARE(contentOf("out/final.png"), "picture");
    }

    void anEditedRecordRemovesNothingOutsideTheFolder()
    {
        put("thesis.tex", "years");
        put("out/run.json",
            R"({"status": "failed", "planned_steps": 1, "copied_files": ["../thesis.tex", "..", 7],
            "outputs": ["run.json", "../thesis.tex"], "exports": {"every_s": 1, "width": 1, "height": 1}})");
        startRun(toyWithFiles({}), Replace);
        QCOMPARE(contentOf("thesis.tex"), "years");
    }

    void aFolderTakesOneWriterAtATime()
    {
        {
            RunFolder first("out", toyWithFiles({}), Refuse, {});
            first.start(0);
            VERIFY_CONTAINS(refusalOf([] { startRun(toyWithFiles({}), Replace); }),
                            "delete out/.meniscus.lock");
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
