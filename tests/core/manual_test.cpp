// The README and the pages under docs/ lead only to what exists, and to all of it.
#include "tests/support/messages_and_files.h"

#include <QRegularExpression>

using namespace meniscus::test;

namespace {

QStringList filesIn(const QString& folder, const QString& pattern)
{
    QStringList files;
    for (const QFileInfo& file : QDir(MENISCUS_SOURCE_DIR "/" + folder).entryInfoList({pattern}, QDir::Files))
        files.append(QDir::cleanPath(file.filePath()));
    return files;
}

QStringList pages()
{
    return filesIn(".", "README.md") + filesIn("docs", "*.md");
}

/// The first group of each match, outside blocks of code.
QStringList matchesIn(const QString& page, const QString& pattern)
{
    const QString prose = QString(contentOf(page)).remove(QRegularExpression("(?s)```.*?```"));
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(prose))
        found.append(match.captured(1));
    return found;
}

/// As GitHub makes them from the headings.
QStringList anchorsOf(const QString& page)
{
    QStringList anchors = matchesIn(page, "^#+ (.+)");
    for (QString& anchor : anchors)
        anchor = anchor.toLower().remove(QRegularExpression("[^\\p{L}\\d _-]")).replace(' ', '-');
    return anchors;
}

struct Link
{
    QString file;
    QString anchor;
};

QList<Link> linksOf(const QString& page)
{
    QList<Link> links;
    for (const QString& target : matchesIn(page, "(?:\\]\\(|src=\")(?!https?:)([^)\"]+)")) {
        const QString name = target.section('#', 0, 0);
        links.append({name.isEmpty() ? page : QDir::cleanPath(QFileInfo(page).dir().filePath(name)),
                      target.section('#', 1)});
    }
    return links;
}

} // namespace

class ManualTest : public QObject
{
    Q_OBJECT

private slots:
    void everyLinkAndPictureResolves()
    {
        QStringList broken;
        for (const QString& page : pages())
            for (const auto& [file, anchor] : linksOf(page))
                if (!QFile::exists(file) || (!anchor.isEmpty() && !anchorsOf(file).contains(anchor)))
                    broken.append(QString("%1 -> %2#%3").arg(page, file, anchor));
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }

    void theReadmeListsEveryPage()
    {
        QStringList unlisted = filesIn("docs", "*.md");
        QVERIFY(!unlisted.isEmpty());
        for (const Link& link : linksOf(pages().front()))
            unlisted.removeAll(link.file);
        QVERIFY2(unlisted.isEmpty(), qPrintable(unlisted.join('\n')));
    }

    void everyPictureIsShown()
    {
        QStringList unused = filesIn("docs/pictures", "*");
        QVERIFY(!unused.isEmpty());
        for (const QString& page : pages())
            for (const Link& link : linksOf(page))
                unused.removeAll(link.file);
        QVERIFY2(unused.isEmpty(), qPrintable(unused.join('\n')));
    }

    void everySourceFileThatAPageNamesExists()
    {
        for (const QString& page : pages())
            for (const QString& name :
                 matchesIn(page, R"(`((?:app|core|gpu|ui|shaders|tests|resources|scripts)/[a-z0-9_/.-]*)`)"))
                QVERIFY2(QFile::exists(MENISCUS_SOURCE_DIR "/" + name), qPrintable(page + ": " + name));
    }
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"
