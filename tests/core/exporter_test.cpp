// Writing a series of states on other threads, and going on from one that was cut short.
#include "core/study/exporter.h"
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
    void run(const QList<const ExportKind*>& kinds, double every, std::optional<qint64> from, qint64 to) const
    {
        qint64 step = from.value_or(0);
        std::vector<ExportSeries> series;
        for (const ExportKind* kind : kinds)
            series.push_back({kind, [&step] {
                                  return Capture{8, [step](const QString& path) {
                                                     writeFile(path, QByteArray::number(step));
                                                 }};
                              }});
        Exporter exporter(folder.path(), series, every, kStep, from);
        for (exporter.offer(step); step < to;)
            exporter.offer(++step);
        exporter.take(to);
        exporter.wait();
    }

    QMap<QString, QByteArray> files() const
    {
        QMap<QString, QByteArray> all;
        for (const QString& name : exportedFiles(folder.path()))
            all[name] = contentOf(folder.filePath(name));
        return all;
    }

    QTemporaryDir folder;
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
        QTest::newRow("had gone further") << 30 << 10;
    }

    void aResumedSeriesEqualsAnUnbrokenOne()
    {
        QFETCH(int, stop);
        QFETCH(int, checkpoint);
        const QList kinds{&kParticleExport, &kFrameExport};
        const ExportRig unbroken;
        unbroken.run(kinds, 0.05, {}, 12);
        QCOMPARE(unbroken.files()[kExportTable],
                 "number,step,time_s\n0,0,0\n1,5,0.05\n2,10,0.1\n3,12,0.12\n");
        const ExportRig resumed;
        resumed.run(kinds, 0.05, {}, stop);
        writeFile(resumed.folder.filePath(kExportVideo), "out of date");
        resumed.run(kinds, 0.05, checkpoint, 12);
        QCOMPARE(resumed.files(), unbroken.files());
    }

    void aResumedRunMayExportOtherKindsAtOtherTimes()
    {
        const ExportRig rig;
        rig.run({&kParticleExport}, 0.03, {}, 9);
        rig.run({&kGridExport}, 0.02, 6, 8);
        const auto files = rig.files();
        QCOMPARE(files[kExportTable], "number,step,time_s\n0,0,0\n1,3,0.03\n2,6,0.06\n3,8,0.08\n");
        QCOMPARE(namesIn(rig.folder.filePath("particles")).size(), 3);
        QCOMPARE(files["particles.pvd"].count("<DataSet"), 3);
        QCOMPARE(files["grid.pvd"].count("<DataSet"), 2);
        QCOMPARE(files["grid/grid_00002.vti"], "6");
        QCOMPARE(files["grid/grid_00003.vti"], "8");

        const ExportRig empty;
        empty.run({&kGridExport}, 0.02, 5, 6);
        QCOMPARE(empty.files()[kExportTable], "number,step,time_s\n0,6,0.06\n");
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
        const auto write = [&disk](const QString& path) {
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
