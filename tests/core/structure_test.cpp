// The folders of the source include each other in one direction only.
#include "tests/support/messages_and_files.h"

#include <QDirListing>
#include <QRegularExpression>

using namespace meniscus::test;

class StructureTest : public QObject
{
    Q_OBJECT

private slots:
    void noFoldersOfCoreFormACircle()
    {
        const QRegularExpression include("#include \"core/(\\w+)/");
        QMap<QString, QSet<QString>> uses;
        using Flag = QDirListing::IteratorFlag;
        for (const auto& folder : QDirListing(MENISCUS_SOURCE_DIR "/core", Flag::DirsOnly))
            for (const auto& file : QDirListing(folder.filePath(), Flag::FilesOnly))
                for (const auto& match : include.globalMatch(QString(contentOf(file.filePath()))))
                    if (match.captured(1) != folder.fileName())
                        uses[folder.fileName()].insert(match.captured(1));
        QVERIFY(uses["sweep"].contains("run"));

        // Those that use no folder that is left are taken away, until only circles would remain.
        const auto isAtBottom = [&](const QString& folder) {
            return std::ranges::none_of(uses[folder],
                                        [&](const QString& used) { return uses.contains(used); });
        };
        for (qsizetype round = uses.size(); round > 0; --round)
            for (const QString& folder : uses.keys())
                if (isAtBottom(folder))
                    uses.remove(folder);
        QCOMPARE(uses.keys(), QStringList());
    }
};

QTEST_GUILESS_MAIN(StructureTest)
#include "structure_test.moc"
