// The Help menu, and the manual that is built into the program.
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/help/manual_window.h"
#include "ui/help/page_view.h"
#include "ui/shell/help_menu.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QTextBlock>

using namespace meniscus;
using namespace meniscus::ui;

namespace {

struct HelpedWindow
{
    HelpedWindow()
    {
        window.menuBar()->addMenu("&Pump")->addAction("&Prime <it>…")->setShortcut(QKeySequence("Ctrl+J"));
        addHelpMenu(window);
    }

    void choose(const QString& text) const
    {
        for (QAction* action : window.findChildren<QAction*>())
            if (action->iconText() == text) {
                action->trigger();
                return;
            }
    }
    QTextBrowser& view() const { return *window.findChild<QTextBrowser*>(); }

    QMainWindow window;
};

} // namespace

class HelpTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPageIsBuiltInWithItsPictures()
    {
        const QList<ManualPage> pages = manualPages();
        QCOMPARE(pages.size(), QDir(MENISCUS_SOURCE_DIR "/docs").entryList({"*.md"}).size() + 1 +
                                   QDir(MENISCUS_SOURCE_DIR "/docs/examples").entryList({"*.py"}).size());
        PageView view;
        int pictures = 0;
        for (const ManualPage& page : pages) {
            view.showPage(page);
            QCOMPARE(view.document()->begin().text(), page.title);
            // Qt drops all the text after HTML that it can't match up.
            const QString lastHeading = page.markdown.section("\n## ", -1).section('\n', 0, 0);
            VERIFY_CONTAINS(view.toPlainText(), QString(lastHeading).remove('`').remove("# "));
            for (const QTextFormat& format : view.document()->allFormats()) {
                if (!format.isImageFormat())
                    continue;
                const QString name = format.toImageFormat().name();
                QVERIFY2(!view.loadResource(QTextDocument::ImageResource, name).value<QImage>().isNull(),
                         qPrintable(name));
                ++pictures;
            }
        }
        QCOMPARE_GE(pictures, QDir(MENISCUS_SOURCE_DIR "/docs/pictures").entryList(QDir::Files).size());
    }

    void aLinkLeadsToItsHeadingAndBackReturns()
    {
        const HelpedWindow w;
        w.choose("A Ten-Minute Tour");
        const QString tour = w.view().toPlainText();
        VERIFY_CONTAINS(tour.left(40), "tour");
        emit w.view().anchorClicked(QUrl("presets.md#meshes"));
        QCOMPARE(w.view().textCursor().block().text(), "Meshes");
        w.choose("Back");
        QCOMPARE(w.view().toPlainText(), tour);
    }

    void aSearchListsThePagesThatHaveTheWords()
    {
        const HelpedWindow w;
        w.choose("Manual");
        auto* search = w.window.findChild<QLineEdit*>();
        const auto* contents = w.window.findChild<QListWidget*>();
        const int all = contents->count();
        search->setText("ENDSOLID");
        QCOMPARE_LT(contents->count(), all);
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(w.view().textCursor().selectedText(), "endsolid");
    }

    void theKeysAreThoseOfTheWindowsActions()
    {
        const HelpedWindow w;
        w.choose("Keys and Gestures");
        VERIFY_CONTAINS(w.view().toPlainText().simplified(), "Prime <it> Ctrl+J");
    }
};

MENISCUS_OFFSCREEN_TEST(HelpTest)
#include "help_test.moc"
