// The numbered files of `meniscus run --export`.
#include "tests/app/program.h"
#include "tests/support/checks.h"
#include "tests/support/closed_mesh.h"

#include <QDataStream>
#include <QImage>
#include <QRegularExpression>
#include <QStandardPaths>

using namespace meniscus;
using namespace meniscus::test;

namespace {

const QString kSmallSprings = "run springs-water --out out --size 97x54 ";

/// Empty unless the file is just what its header says.
Mesh readPly(const QByteArray& bytes)
{
    const QByteArray header = bytes.first(bytes.indexOf("end_header\n") + 11);
    const auto counts = QRegularExpression("^ply\nformat binary_little_endian 1.0\n(?:comment .*\n)*"
                                           "element vertex (\\d+)\n(?:property float [xyz]\n){3}"
                                           "element face (\\d+)\nproperty list uchar int vertex_indices\n")
                            .match(QString(header));
    QDataStream stream(bytes.sliced(header.size()));
    stream.setByteOrder(QDataStream::LittleEndian);
    stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
    Mesh mesh;
    mesh.vertices.resize(counts.captured(1).toInt());
    mesh.triangles.resize(counts.captured(2).toInt());
    for (glm::vec3& vertex : mesh.vertices)
        stream >> vertex.x >> vertex.y >> vertex.z;
    for (glm::uvec3& triangle : mesh.triangles) {
        quint8 corners = 0;
        stream >> corners >> triangle.x >> triangle.y >> triangle.z;
        if (corners != 3)
            return {};
    }
    return stream.status() == QDataStream::Ok && stream.atEnd() ? mesh : Mesh();
}

QString exportedSteps(const User& user)
{
    QStringList steps;
    for (const QStringList& row : user.table("out/exports.csv").sliced(1))
        steps.append(row[1]);
    return steps.join(' ');
}

} // namespace

class ExportTest : public QObject
{
    Q_OBJECT

private slots:
    void aTankExportsTheStartEachIntervalAndTheEnd()
    {
        const User user;
        VERIFY_EXIT(
            user.run(
                "run tiny.json --out out --steps 11 --size 64x36 --export surface,frames,particles,grid"),
            0);
        QCOMPARE(exportedSteps(user), "0 4 7 10 11"); // thirtieths of a second, in steps of a hundredth
        QCOMPARE(namesIn(user.path("out/frames")).size(), 5);
        const QStringList meshes = namesIn(user.path("out/surface"));
        QCOMPARE(meshes.size(), 5);
        for (const QString& name : meshes) {
            const Mesh mesh = readPly(contentOf(user.path("out/surface/" + name)));
            QCOMPARE(unpairedEdges(mesh), 0);
            COMPARE_RELATIVE(enclosedVolume(mesh), 0.3 * 0.4 * 0.4, 0.03);
        }
        const QImage last(user.path("out/frames/frame_00004.png"));
        QCOMPARE(last.size(), QSize(64, 36));
        QVERIFY(last != QImage(user.path("out/frames/frame_00000.png")));

        VERIFY_EXIT(user.run("run tiny.json --out plain --steps 11 --size 64x36"), 0);
        QCOMPARE(user.json("out/run.json")["state_hash"], user.json("plain/run.json")["state_hash"]);
        VERIFY_EXIT(user.run("run tiny.json --out out --steps 0 --size 64x36 --force"), 0);
        QCOMPARE(namesIn(user.path("out")), namesIn(user.path("plain")));
    }

    void forceClearsEarlierExportsAndNothingElse()
    {
        const User user;
        VERIFY_EXIT(user.run(kSmallSprings + "--steps 3 --export frames --every 1e-9"), 0);
        QCOMPARE(exportedSteps(user), "0 1 2 3");
        writeFile(user.path("out/frames/mine.png"), "mine");
        for (const QString kind : {"surface", "particles", "grid"}) {
            const Outcome refused = user.run(kSmallSprings + "--steps 1 --force --export " + kind);
            VERIFY_EXIT(refused, 2);
            VERIFY_CONTAINS(refused.err, "has no " + kind);
        }
        VERIFY_EXIT(user.run("run springs-water --out out --force --size 999999x5"), 2);
        QCOMPARE(namesIn(user.path("out/frames")).size(), 5);
        VERIFY_EXIT(user.run("run glass --out out --size 64x36 --steps 0 --force --export frames"), 0);
        QCOMPARE(namesIn(user.path("out/frames")), QStringList({"frame_00000.png", "mine.png"}));
    }

    void aFrameThatCannotBeWrittenFailsTheRun()
    {
        const User user;
        QVERIFY(QDir().mkpath(user.path("out/frames/frame_00001.png")));
        const Outcome outcome = user.run(kSmallSprings + "--steps 1 --export frames");
        VERIFY_EXIT(outcome, 3);
        VERIFY_CONTAINS(outcome.err, "frame_00001.png: can't be written");
        QCOMPARE(QImage(user.path("out/frames/frame_00000.png")).size(), QSize(97, 54));
    }

    void anInterruptedRunExportsItsLastState()
    {
        const User user;
        QProcess process;
        user.start(process, kSmallSprings + "--steps 100000000 --export frames --every 1e6");
        QVERIFY(QTest::qWaitFor([&] { return QFile::exists(user.path("out/frames/frame_00000.png")); },
                                kPatienceMs));
        QVERIFY(QTest::qWaitFor([&] { return user.table("out/metrics.csv").size() > 2; }, kPatienceMs));
        process.terminate();
        VERIFY_EXIT(outcomeOf(process), 130);
        QCOMPARE(exportedSteps(user), "0 " + user.table("out/metrics.csv").last().first());
        QCOMPARE(namesIn(user.path("out/frames")).size(), 2);
    }

    void badOptionsAreRefusedBeforeTheRun_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("--export frames,grids") << "Did you mean \"grid\"";
        QTest::newRow("--export frame") << "Did you mean \"frames\"";
        QTest::newRow("--every 0") << "--every";
        QTest::newRow("--every nan") << "--every";
        QTest::newRow("--size 640") << "1280x720";
        QTest::newRow("--video") << "needs ffmpeg";
    }

    void badOptionsAreRefusedBeforeTheRun()
    {
        QFETCH(QString, message);
        User user;
        user.environment.insert("PATH", user.path("nothing"));
        const Outcome outcome = user.run(QString("run tiny.json --out out ") + QTest::currentDataTag());
        VERIFY_EXIT(outcome, 2);
        VERIFY_CONTAINS(outcome.err, message);
        QVERIFY(!QFile::exists(user.path("out")));
    }

    void aFailingFfmpegIsReportedAndTheFramesStay()
    {
        User user;
        writeFile(user.path("ffmpeg"), "#!/bin/sh\necho half > frames.mp4\necho no codec >&2\nexit 1\n");
        QVERIFY(QFile::setPermissions(user.path("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner));
        user.environment.insert("PATH", user.path(""));
        const Outcome outcome = user.run(kSmallSprings + "--steps 1 --video");
        VERIFY_EXIT(outcome, 3);
        VERIFY_CONTAINS(outcome.err, "no codec");
        QVERIFY(!QFile::exists(user.path("out/frames.mp4")));
        QCOMPARE(namesIn(user.path("out/frames")).size(), 2);
    }

    void theVideoHoldsEveryFrameAndLaysClearOnesOnWhite()
    {
        if (QStandardPaths::findExecutable("ffprobe").isEmpty()) {
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), "CI must have ffmpeg.");
            QSKIP("ffmpeg is not installed.");
        }
        const User user;
        VERIFY_EXIT(user.run(kSmallSprings +
                             "--seconds 0.2 --every 0.05 --video --set picture.background=clear "
                             "--set tiles.fill=false"),
                    0);
        QProcess probe;
        probe.start("ffprobe", {"-show_entries", "stream=width,height,r_frame_rate,nb_frames", "-of",
                                "csv=p=0", user.path("out/frames.mp4")});
        QCOMPARE(outcomeOf(probe).out.trimmed(), "98,54,20/1,5");

        probe.start("ffmpeg", {"-i", user.path("out/frames.mp4"), "-frames:v", "1", user.path("first.png")});
        VERIFY_EXIT(outcomeOf(probe), 0);
        QCOMPARE(QImage(user.path("out/frames/frame_00000.png")).pixelColor(4, 27).alpha(), 0);
        const QImage first(user.path("first.png"));
        QCOMPARE_GT(first.pixelColor(4, 27).lightness(), 250);
        QCOMPARE_LT(first.pixelColor(48, 27).lightness(), 150);
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
