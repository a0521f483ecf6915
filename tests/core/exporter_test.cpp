// Writing a series of states on other threads, and going on from one that was cut short.
#include "core/export/exporter.h"
#include "tests/support/messages_and_files.h"

#include <QSemaphore>
#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kStep = 0.01;

/// Each file holds the step at which it was taken.
struct ExportRig
{
    void run(const QList<const ExportKind*>& kinds, double every, std::optional<qint64> from, qint64 to)
    {
        qint64 step = from.value_or(0);
        std::vector<ExportSeries> series;
        for (const ExportKind* kind : kinds)
            series.push_back({kind, [&step] {
                                  return Capture{8, [step](const QString& path, double) {
                                                     writeFile(path, QByteArray::number(step));
                                                 }};
                              }});
        Exporter exporter(folder.path(), series, every, kStep,
                          from ? std::optional(Exporter::Earlier{*from, lastEvery, ownKinds}) : std::nullopt);
        lastEvery = every;
        ownKinds += kinds;
        for (exporter.offer(step); step < to;)
            exporter.offer(++step);
        exporter.take(to);
        exporter.wait();
    }

    QMap<QString, QByteArray> files() const
    {
        QMap<QString, QByteArray> all;
        for (const QString& name : filesOfOutputs(folder.path(), exportOutputs()))
            all[name] = contentOf(folder.filePath(name));
        return all;
    }

    QTemporaryDir folder;
    double lastEvery = 1;
    QList<const ExportKind*> ownKinds;
};

} // namespace

class ExporterTest : public QObject
{
    Q_OBJECT

private slots:
    void aResumedSeriesEqualsAnUnbrokenOne_data()
    {
        QTest::addColumn<int>("stop");
        QTest::addColumn<int>("checkpoint");
        QTest::newRow("stopped between exports") << 7 << 7;
        QTest::newRow("stopped at an export") << 5 << 5;
        QTest::newRow("an older checkpoint") << 11 << 3;
        QTest::newRow("from the start") << 7 << 0;
        QTest::newRow("already finished") << 12 << 12;
    }

    void aResumedSeriesEqualsAnUnbrokenOne()
    {
        QFETCH(int, stop);
        QFETCH(int, checkpoint);
        const QList kinds{&kParticleExport, &kFrameExport};
        ExportRig unbroken;
        unbroken.run(kinds, 0.05, {}, 12);
        QCOMPARE(unbroken.files()[kExportTable],
                 "number,step,time_s\n0,0,0\n1,5,0.05\n2,10,0.1\n3,12,0.12\n");
        ExportRig resumed;
        resumed.run(kinds, 0.05, {}, stop);
        resumed.run(kinds, 0.05, checkpoint, 12);
        QCOMPARE(resumed.files(), unbroken.files());
    }

    void aResumedRunMayExportOtherKindsAtOtherTimes()
    {
        ExportRig rig;
        rig.run({&kParticleExport}, 0.03, {}, 10);
        const auto before = rig.files();
        rig.run({&kGridExport}, 0.02, 6, 13);
        const auto files = rig.files();
        QCOMPARE(files[kExportTable], before[kExportTable] + "5,12,0.12\n6,13,0.13\n");
        for (const QString& name : before.keys().filter("particles"))
            QCOMPARE(files[name], before[name]);
        QCOMPARE(files["grid.pvd"].count("<DataSet"), 5);
        QCOMPARE(files["grid/grid_00002.vti"], "6");
        QCOMPARE(files["grid/grid_00003.vti"], "9");

        ExportRig empty;
        empty.run({&kGridExport}, 0.02, 5, 6);
        QCOMPARE(empty.files()[kExportTable], "number,step,time_s\n0,6,0.06\n");
    }

    void aRunThatStopsWhileItRepeatsLosesNoFile()
    {
        ExportRig rig;
        rig.run({&kParticleExport}, 0.02, {}, 10);
        const auto before = rig.files();
        rig.run({&kParticleExport}, 0.02, 0, 3);
        QCOMPARE(rig.files(), before);

        QVERIFY(QFile::remove(rig.folder.filePath(kExportTable)));
        VERIFY_CONTAINS(
            refusalOf([&] { Exporter::requireListed(rig.folder.path(), {10, 0.02, rig.ownKinds}); }),
            "no longer lists");
    }

    void aRunThatStopsWhileItRepeatsCanGoOn()
    {
        for (const int end : {10, 11}) {
            ExportRig rig, unbroken;
            rig.run({&kParticleExport}, 0.05, {}, end);
            rig.run({&kParticleExport}, 0.05, 0, 3);
            QCOMPARE(refusalOf(
                         [&] { Exporter::requireListed(rig.folder.path(), {3, 0.05, rig.ownKinds, false}); }),
                     "(accepted)");
            rig.run({&kParticleExport}, 0.05, 3, 17);
            unbroken.run({&kParticleExport}, 0.05, {}, 17);
            QCOMPARE(rig.files(), unbroken.files());
        }
    }

    void waitingStatesAreBoundedAndNotYetListed_data()
    {
        QTest::addColumn<qint64>("bytes");
        QTest::addColumn<int>("states");
        QTest::newRow("small") << qint64(1000) << 4;
        QTest::newRow("400 MB") << qint64(400'000'000) << 2;
        QTest::newRow("4 GB") << qint64(4'000'000'000) << 1;
    }

    void waitingStatesAreBoundedAndNotYetListed()
    {
        QFETCH(qint64, bytes);
        QFETCH(int, states);
        const ExportRig rig;
        QSemaphore disk;
        const auto write = [&disk](const QString& path, double) {
            disk.acquire();
            writeFile(path, "whole");
        };
        Exporter exporter(rig.folder.path(), {{&kGridExport, [&] { return Capture{bytes, write}; }}}, kStep,
                          kStep);
        int taken = 0;
        while (taken < 10 && exporter.hasRoom())
            exporter.offer(taken++);
        const QByteArray meanwhile = rig.files()["grid.pvd"];
        disk.release(taken);
        exporter.wait();
        QCOMPARE(taken, states);
        QVERIFY(!meanwhile.contains("<DataSet") && meanwhile.endsWith("</VTKFile>\n"));
        QCOMPARE(rig.files()["grid.pvd"].count("<DataSet"), states);
    }
};

QTEST_GUILESS_MAIN(ExporterTest)
#include "exporter_test.moc"
