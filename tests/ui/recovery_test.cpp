// What is kept against a crash, and how it comes back. The window's test kills the real program.
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/recovery/recovery.h"

#include <QAbstractButton>
#include <QMessageBox>

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Going out of scope, it leaves its file as a crash would.
struct RecoveringLab : FakeLab
{
    /// Gives each question this answer, and returns the questions.
    QStringList offer(const QString& answer)
    {
        QStringList questions;
        QTimer timer;
        timer.callOnTimeout([&] {
            const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            questions.append(box->text());
            const QList<QAbstractButton*> buttons = box->buttons();
            (*std::ranges::find(buttons, answer, &QAbstractButton::text))->click();
        });
        timer.start(0);
        QWidget window;
        recovery.offer(window);
        return questions;
    }

    ui::Recovery recovery{lab};
};

QByteArray frozenRecord()
{
    return contentOf(MENISCUS_SOURCE_DIR "/tests/data/recovery-1.json");
}

} // namespace

class RecoveryTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_data;
    const QString m_folder = m_data.filePath("meniscus/recovery");
    const QString m_left = m_folder + "/left.json";

private slots:
    void init()
    {
        qputenv("XDG_DATA_HOME", m_data.path().toLocal8Bit());
        QFile::remove(m_folder);
        QDir(m_folder).removeRecursively();
        QDir().mkpath(m_folder);
    }

    void everyValueComesBackExactlyAndNothingRunsUntilPlay()
    {
        const Values edits{
            {"rate", 0.1 + 0.2}, {"wind", QList{1e-300, -2.0, 3.0}}, {"caption", QString("é\"\n")}};
        Values before;
        {
            RecoveringLab dead;
            dead.lab.setKnobs(edits);
            dead.lab.select(dead.second);
            dead.lab.setKnobs({{"size", 77.0}});
            dead.lab.select(dead.first);
            before = dead.lab.preset().knobs;
        }
        RecoveringLab f;
        const int created = f.device.created;
        VERIFY_CONTAINS(f.offer("&Restore").join(""), "Rate, Wind, Caption");
        QVERIFY(f.lab.preset().knobs == before && f.lab.document().isModified());
        QVERIFY(f.lab.setKnobs({{"size", 20.0}}) && f.lab.select(f.second));
        QCOMPARE(f.device.created, created);
        f.lab.setPlaying(true);
        QCOMPARE(f.lab.simulation()->values.back(), 77.0);
    }

    void aRecordOfFormatOneOpens()
    {
        writeFile(m_left, frozenRecord());
        RecoveringLab f;
        f.offer("&Restore");
        QCOMPARE(f.knob("rate") + ' ' + toText(f.lab.document().saved.knobs["rate"]), "0.25 2");
        QCOMPARE(f.lab.document().source, "/presets/calm.json");
        QCOMPARE(toText(f.lab.documentOf(f.second)->preset.knobs["size"]), "40");
        QVERIFY(!QFile::exists(m_left));
        f.recovery.forget();
        QVERIFY(QDir(m_folder).entryList({"*.json"}).isEmpty());
    }

    void workStaysUntilItIsDiscardedAndIsOfferedToOneWorkbenchAtATime()
    {
        writeFile(m_left, frozenRecord());
        RecoveringLab first;
        RecoveringLab second;
        QCOMPARE(second.offer("&Discard").size(), 0);
        QCOMPARE(first.offer("Ask &Next Time").size(), 1);
        QVERIFY(first.lab.isPlaying() && QFile::exists(m_left));
        QCOMPARE(RecoveringLab().offer("&Discard").size(), 1);
        QVERIFY(!QFile::exists(m_left));
    }

    void whatCannotBeRestoredIsKept_data()
    {
        QTest::addColumn<QByteArray>("record");
        QTest::addColumn<QString>("message");
        QTest::newRow("too large") << frozenRecord().replace("40", "4000") << "will be offered again";
        QTest::newRow("cut short") << frozenRecord().left(200) << "left.json: is damaged";
        QTest::newRow("newer") << QByteArray(R"({"format": 2})") << "left.json: is from a newer";
        QTest::newRow("no preset") << QByteArray(R"({"format": 1, "unsaved": [1]})") << "left.json: ";
    }

    void whatCannotBeRestoredIsKept()
    {
        QFETCH(QByteArray, record);
        QFETCH(QString, message);
        writeFile(m_left, record);
        RecoveringLab f;
        f.offer("&Restore");
        VERIFY_CONTAINS(f.messages.join('\n'), message);
        QCOMPARE(contentOf(m_left), record);
    }

    void aFolderThatCannotBeWrittenIsReportedOnceAndTriedAgain()
    {
        QDir().rmdir(m_folder);
        writeFile(m_folder, "in the way");
        RecoveringLab f;
        QVERIFY(f.messages.isEmpty());
        f.lab.setKnobs({{"rate", 3.0}});
        QTRY_COMPARE(f.messages.size(), 1);
        f.lab.select(f.second);
        QCOMPARE(f.messages.size(), 1);
        VERIFY_CONTAINS(f.messages.front(), "would not outlast a crash");
        QFile::remove(m_folder);
        f.lab.select(f.first);
        QCOMPARE(QDir(m_folder).entryList({"*.json"}).size(), 1);
    }
};

MENISCUS_OFFSCREEN_TEST(RecoveryTest)
#include "recovery_test.moc"
