// The installed program and the archive, away from the build that made them.
#include "tests/app/program.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStandardPaths>

using namespace meniscus;
using namespace meniscus::test;

namespace {

QString buildFolder()
{
    return QFileInfo(MENISCUS_PROGRAM).path();
}

QString buildSetting(const QString& name)
{
    return QRegularExpression('\n' + name + ":\\w+=(.*)")
        .match(contentOf(buildFolder() + "/CMakeCache.txt"))
        .captured(1);
}

Outcome execute(const QString& program, const QStringList& arguments, const QString& folder = {})
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    return outcomeOf(process);
}

/// The files that the loader brings into the program, as far as that gets without a driver.
QStringList librariesLoadedBy(User& user)
{
    user.environment.insert("LD_DEBUG", "files");
    user.environment.insert("VK_DRIVER_FILES", user.path("no-driver.json"));
    user.environment.insert("MENISCUS_DEBUG", "1");
    const QString log = user.run("devices").err;
    // Each line begins with its process, and the launcher's children only look.
    const QString process = log.section(':', 0, 0).trimmed();
    QStringList files;
    for (const auto& match : QRegularExpression("\\b" + process + ":\\s+calling init: (.+)").globalMatch(log))
        files.append(QDir::cleanPath(match.captured(1)));
    return files;
}

} // namespace

class InstallTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase();
    void installingGivesTheProgramItsDesktopFileAndItsIcon();
    void theArchiveRunsAndSweepsAsTheBuildDoes();
    void theArchiveReadsImages();
    void theArchiveOpensTheWindow();
    void theArchiveLoadsNothingFromTheToolchain();
    void theArchiveNeedsNoNewerGlibcThanTheManualSays();
    void driversGetTheNewerLibraryAndTheMachinesOwnLoader();
    void aProgramCopiedOutOfItsFolderSaysSo();
    void everyBundledPackageIsListedWithItsLicence();

private:
    /// Reaches the archive's program through a link.
    void useArchive(User& user) const { user.program = m_folder.filePath("link"); }
    QString bundled(const QString& name) const { return m_unpacked + "/lib/meniscus/" + name; }

    QTemporaryDir m_folder;
    QString m_unpacked;
};

#include "install_test.moc"

void InstallTest::initTestCase()
{
    if (buildSetting("MENISCUS_BUNDLE") != "ON")
        QSKIP("This build bundles no libraries.");
    VERIFY_EXIT(execute(buildSetting("CMAKE_CPACK_COMMAND"), {"-B", m_folder.path()}, buildFolder()), 0);
    const QStringList archives = QDir(m_folder.path()).entryList({"meniscus-*.tar.xz"});
    QCOMPARE(archives.size(), 1);
    VERIFY_EXIT(execute("tar", {"xf", archives.front()}, m_folder.path()), 0);
    m_unpacked = m_folder.filePath("my tools, für später");
    QVERIFY(QDir(m_folder.path()).rename(archives.front().chopped(7), m_unpacked));
    QVERIFY(QFile::link(m_unpacked + "/bin/meniscus", m_folder.filePath("link")));
}

void InstallTest::installingGivesTheProgramItsDesktopFileAndItsIcon()
{
    User user;
    const QString prefix = user.path("a prefix");
    VERIFY_EXIT(execute(buildSetting("CMAKE_COMMAND"), {"--install", buildFolder(), "--prefix", prefix}), 0);
    const QString entry = contentOf(prefix + "/share/applications/meniscus.desktop");
    const auto field = [&](const QString& key) {
        return QRegularExpression('\n' + key + "=(\\S+)").match(entry).captured(1);
    };
    QVERIFY(QFile::exists(prefix + "/share/icons/hicolor/scalable/apps/" + field("Icon") + ".svg"));
    // Another program under the same prefix must not pick up our libraries.
    QCOMPARE(namesIn(prefix + "/lib"), QStringList{"meniscus"});
    user.program = prefix + "/bin/" + field("Exec");
    VERIFY_EXIT(user.run("run tiny.json --out a --steps 2 --size 64x64"), 0);
}

void InstallTest::theArchiveRunsAndSweepsAsTheBuildDoes()
{
    User user;
    const QString options = " tiny.json --steps 3 --size 64x64 --out ";
    VERIFY_EXIT(user.run("run" + options + "built"), 0);
    useArchive(user);
    VERIFY_EXIT(user.run("run" + options + "unpacked"), 0);
    VERIFY_EXIT(user.run("sweep" + options + "swept --vary random.seed=1,2"), 0);
    QCOMPARE(namesIn(user.path("unpacked")), namesIn(user.path("built")));
    QCOMPARE(user.table("unpacked/metrics.csv"), user.table("built/metrics.csv"));
    QCOMPARE(user.table("swept/case-000/metrics.csv"), user.table("built/metrics.csv"));
}

void InstallTest::theArchiveReadsImages()
{
    User user;
    useArchive(user);
    for (const char* image : {"thumbnails/drop.jpg", "icons/meniscus.svg"})
        VERIFY_EXIT(user.run(QString("run glass --out a --force --steps 0 --size 64x36 "
                                     "--set \"backdrop.image=%1/resources/%2\"")
                                 .arg(MENISCUS_SOURCE_DIR, image)),
                    0);
}

void InstallTest::theArchiveOpensTheWindow()
{
    if (QStandardPaths::findExecutable("Xvfb").isEmpty() ||
        QStandardPaths::findExecutable("xdotool").isEmpty()) {
        QVERIFY2(!qEnvironmentVariableIsSet("CI"), "CI must have Xvfb and xdotool.");
        QSKIP("Install Xvfb and xdotool to test the window.");
    }
    QProcess display;
    QProcess window;
    const auto cleanUp = qScopeGuard([&] {
        for (QProcess* process : {&window, &display}) {
            process->terminate();
            process->waitForFinished();
        }
    });
    display.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"});
    QTRY_VERIFY_WITH_TIMEOUT(display.canReadLine(), kPatienceMs);
    User user;
    user.environment.insert("DISPLAY", ':' + QString::fromUtf8(display.readLine().trimmed()));
    for (const char* folder : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"})
        user.environment.insert(folder, user.path("home"));
    useArchive(user);
    user.start(window, "tiny.json --device llvmpipe");
    user.program = "xdotool";
    VERIFY_EXIT(user.run("search --sync --onlyvisible --name \"tiny.*Meniscus\""), 0);
}

void InstallTest::theArchiveLoadsNothingFromTheToolchain()
{
    User user;
    useArchive(user);
    const QStringList libraries = librariesLoadedBy(user);
    QVERIFY(libraries.contains(bundled("libQt6Core.so.6")));
    QVERIFY(libraries.contains(bundled("qt6/plugins/platforms/libqvkkhrdisplay.so")));
    for (const QString& library : libraries)
        QVERIFY2(library.startsWith(m_unpacked) || library.startsWith("/lib") ||
                     library.startsWith("/usr/lib"),
                 qPrintable(library));
}

void InstallTest::theArchiveNeedsNoNewerGlibcThanTheManualSays()
{
    QStringList files{m_unpacked + "/bin/meniscus"};
    for (QDirIterator each(bundled({}), QDir::Files, QDirIterator::Subdirectories); each.hasNext();)
        files.append(each.next());
    verifyGlibcOf(files);
}

void InstallTest::driversGetTheNewerLibraryAndTheMachinesOwnLoader()
{
    // A folder on LD_LIBRARY_PATH plays the machine, with copies that claim other versions.
    User user;
    useArchive(user);
    user.environment.insert("LD_LIBRARY_PATH", user.path("."));
    const auto offer = [&](const QString& name, const QString& version) {
        return QFile::copy(bundled(name), user.path(name + version)) &&
               QFile::link(user.path(name + version), user.path(name));
    };
    QVERIFY(offer("libstdc++.so.6", ".0.100") && offer("libz.so.1", ".0.1") &&
            offer("libvulkan.so.1", ".0.1") && offer("libQt6Core.so.6", ".100.0"));
    const QStringList libraries = librariesLoadedBy(user);
    QCOMPARE(libraries.filter("/libstdc++"), {user.path("libstdc++.so.6")});
    QCOMPARE(libraries.filter("/libz."), {bundled("libz.so.1")});
    QCOMPARE(libraries.filter("/libvulkan"), {user.path("libvulkan.so.1")});
    QCOMPARE(libraries.filter("/libQt6Core"), {bundled("libQt6Core.so.6")});
}

void InstallTest::aProgramCopiedOutOfItsFolderSaysSo()
{
    User user;
    user.program = user.path("meniscus");
    QVERIFY(QFile::copy(m_unpacked + "/bin/meniscus", user.program));
    const Outcome outcome = user.run("--version");
    VERIFY_EXIT(outcome, 3);
    VERIFY_CONTAINS(outcome.err, "link to it rather than copy it");
}

void InstallTest::everyBundledPackageIsListedWithItsLicence()
{
    const QString licences = m_unpacked + "/share/doc/meniscus/licences/";
    const QStringList page = QString(contentOf(MENISCUS_SOURCE_DIR "/docs/licences.md")).split('\n');
    const QStringList rows = QString(contentOf(licences + "packages.tsv")).trimmed().split('\n').sliced(1);
    QCOMPARE(rows.filter("qt6-").size(), 2);
    for (const QString& row : rows) {
        const QString package = row.section('\t', 0, 0);
        QVERIFY2(!page.filter("| " + row.section('\t', 2) + " |").filter('`' + package + '`').isEmpty(),
                 qPrintable("docs/licences.md lacks " + row));
        const QString holder = package == "libfreetype6" ? "freetype" : package;
        QVERIFY2(QDirIterator(licences + holder, QDir::Files, QDirIterator::Subdirectories).hasNext(),
                 qPrintable(package + " has no licence text"));
    }
}

QTEST_GUILESS_MAIN(InstallTest)
