#include "core/preset/preset_file.h"
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/inspector/inspector.h"
#include "ui/presets/compare_dialog.h"
#include "ui/presets/preset_actions.h"
#include "ui/presets/preset_browser.h"
#include "ui/viewport/picture_source.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QHBoxLayout>
#include <QJsonValue>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardItemModel>
#include <QTemporaryDir>
#include <QTimer>
#include <QTreeWidget>

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Points the user's folders, with the trash, into a new one.
struct ScratchHome
{
    ScratchHome()
    {
        qputenv("XDG_DATA_HOME", home.path().toLocal8Bit());
        qputenv("XDG_CACHE_HOME", home.filePath("cache").toLocal8Bit());
        QCoreApplication::setOrganizationName("test");
        QSettings::setPath(QSettings::defaultFormat(), QSettings::UserScope, home.filePath("config"));
        QDir().mkpath(ui::userPresetFolder());
    }

    QTemporaryDir home;
};

struct RedPictures : ui::PictureSource
{
    QSize shownSize() const override { return {40, 30}; }
    Camera camera(QSize pixels, bool /*withLegend*/) const override
    {
        QImage image(pixels, QImage::Format_RGB32);
        image.fill(Qt::red);
        return [image](const Runner& /*runner*/) { return image; };
    }
};

QString ownFile(const QString& name)
{
    return ui::userPresetFolder() + '/' + name;
}

struct BrowsedLab : ScratchHome, FakeLab
{
    BrowsedLab()
    {
        writeFile(calm, R"({"simulation": "first", "name": "Calm sea", "description": "Hardly a ripple.",
                            "knobs": {"rate": 4}} // measured)");
        writeFile(ownFile("storm.json"), R"({"simulation": "second", "name": "Storm"})");
        actions.setPictureSource(pictures);
        actions.fillMenu(menu);
        auto* row = new QHBoxLayout(&window);
        row->addWidget(new ui::PresetBrowser(lab, actions));
        row->addWidget(new ui::Inspector(lab, {Knob::Effect::Live}));
        tree = window.findChild<QTreeView*>();
        new QAbstractItemModelTester(tree->model(), &window);
        new QAbstractItemModelTester(window.findChild<QStandardItemModel*>(), &window);
        window.show();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("The browser was never shown.");
    }

    QModelIndex row(const QString& name) const
    {
        const QAbstractItemModel& model = *tree->model();
        return model.match(model.index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchRecursive).value(0);
    }

    void trigger(const QString& text) const
    {
        for (QAction* action : menu.actions())
            if (action->iconText().startsWith(text))
                action->trigger();
    }

    void drop(const QStringList& paths)
    {
        QMimeData data;
        data.setUrls(
            QUrl::fromStringList(QStringList(paths).replaceInStrings(QRegularExpression("^"), "file://")));
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &release);
    }

    const QString calm = ownFile("calm.json");
    RedPictures pictures;
    QWidget window;
    QMenu menu;
    ui::PresetActions actions{lab, window};
    QTreeView* tree = nullptr;
};

void clickInNextQuestion(QMessageBox::StandardButton answer)
{
    QTimer::singleShot(0, [answer] {
        qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(answer)->click();
    });
}

/// Types each text into a dialog of its own, and presses Return.
void typeInNextDialogs(const QStringList& texts)
{
    QTimer::singleShot(0, [texts] {
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(QTest::qWaitForWindowActive(dialog));
        QWidget* field = dialog->focusWidget();
        if (auto* path = dialog->findChild<QLineEdit*>("fileNameEdit")) {
            QTRY_VERIFY(path->hasFocus()); // or the file that is selected would count
            path->setText(texts.front());  // keys would open its list of completions
            field = path;
        } else {
            QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(field, texts.front());
        }
        QTest::keyClick(field, Qt::Key_Return);
        if (texts.size() > 1)
            typeInNextDialogs(texts.mid(1));
    });
}

} // namespace

class PresetsTest : public QObject
{
    Q_OBJECT

private slots:
    void presetsAreGroupedSearchedAndOpened()
    {
        BrowsedLab f;
        QCOMPARE(f.row("Calm sea").parent().data(), "first");
        QCOMPARE(f.row("Storm").parent().data(), "second");
        QTest::mouseClick(f.tree->viewport(), Qt::LeftButton, {},
                          f.tree->visualRect(f.row("Storm")).center());
        QCOMPARE(f.lab.preset().name, "Storm");

        auto* search = f.window.findChild<QStandardItemModel*>()->parent()->findChild<QLineEdit*>();
        search->setFocus();
        QTest::keyClicks(search, "RIPPLE calm");
        QVERIFY(!f.row("Storm").isValid());
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(f.knob("rate"), "4");
        QCOMPARE(ui::PresetLibrary::recentFiles(), QStringList({f.calm, ownFile("storm.json")}));

        search->clear();
        writeFile(ownFile("broken.json"), "{");
        QTRY_COMPARE(f.row("broken.json").parent().data(), "Can't be read");
    }

    void aHalfTypedValueIsSavedWithTheCameraAndAThumbnail()
    {
        BrowsedLab f;
        f.lab.setKnobs({{"camera.yaw", 77.0}});
        auto* field = f.window.findChild<QWidget*>("rate")->findChild<QLineEdit*>();
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "7");
        typeInNextDialogs({f.home.filePath("mine.json")});
        f.actions.saveAction()->trigger();
        const QJsonValue knobs = QJsonValue::fromJson(contentOf(f.home.filePath("mine.json")))["knobs"];
        QCOMPARE(knobs["rate"].toInt(), 7);
        QCOMPARE(knobs["camera.yaw"].toInt(), 77);
        QTRY_VERIFY(f.row("mine").isValid());
        QCOMPARE_GT(f.row("mine").data(Qt::DecorationRole).value<QImage>().pixelColor(9, 9).red(), 240);
    }

    void saveAsGivesAnotherFileADescriptionOfItsOwn()
    {
        BrowsedLab f;
        f.actions.open(f.calm);
        f.actions.saveAction()->trigger();
        typeInNextDialogs({f.home.filePath("rough.json")});
        f.trigger("Save As");
        QCOMPARE(f.lab.read(f.home.filePath("rough.json")).description, "Based on “Calm sea”.");
        QCOMPARE(f.lab.read(f.calm).description, "Hardly a ripple.");
    }

    void openingAsksBeforeItDiscardsAndRefusesABrokenFile()
    {
        BrowsedLab f;
        writeFile(ownFile("broken.json"), R"({"simulation": "first", "knobs": {"rate": 99}})");
        f.lab.setKnobs({{"rate", 2.0}});
        QVERIFY(!f.actions.open(ownFile("broken.json")));
        VERIFY_CONTAINS(f.messages.value(0), "broken.json");
        clickInNextQuestion(QMessageBox::Cancel);
        QVERIFY(!f.actions.open(f.calm));
        QCOMPARE(f.knob("rate"), "2");
        clickInNextQuestion(QMessageBox::Discard);
        QVERIFY(f.actions.open(f.calm));
        QCOMPARE(f.knob("rate"), "4");

        f.lab.setKnobs({{"rate", 5.0}});
        clickInNextQuestion(QMessageBox::Save);
        QVERIFY(f.actions.open(f.calm));
        QCOMPARE(f.knob("rate"), "5");
    }

    void renamingKeepsEditsCommentsAndOtherPresets()
    {
        BrowsedLab f;
        f.actions.open(f.calm);
        f.lab.setKnobs({{"rate", 2.0}});
        typeInNextDialogs({"Storm"});
        f.actions.rename(f.calm);
        QCOMPARE(f.lab.preset().name, "Storm");
        QVERIFY(!QFile::exists(f.calm));
        QCOMPARE(f.lab.read(ownFile("storm.json")).type, &f.second);
        VERIFY_CONTAINS(contentOf(ownFile("storm-2.json")), R"({"rate": 4}} // measured)");
        QCOMPARE(f.lab.document().source, ownFile("storm-2.json"));
        QCOMPARE(f.knob("rate"), "2");
        QVERIFY(f.lab.document().isModified());
    }

    void duplicatesGetNamesOfTheirOwnAndBuiltInsAreReadOnly()
    {
        BrowsedLab f;
        f.actions.duplicate(f.calm);
        f.actions.duplicate(f.calm);
        QTRY_COMPARE(f.tree->currentIndex().data(), "Calm sea copy 2");
        QCOMPARE(toText(f.lab.read(ownFile("calm-sea-copy.json")).knobs["rate"]), "4");
        VERIFY_CONTAINS(refusalOf([&] { f.actions.library().rename("drop", "Mine", {}); }), "read-only");
        VERIFY_CONTAINS(refusalOf([&] { f.actions.library().moveToTrash("drop"); }), "read-only");
    }

    void aDeletedPresetComesBack()
    {
        BrowsedLab f;
        const QByteArray before = contentOf(f.calm);
        f.actions.open(f.calm);
        f.actions.moveToTrash(f.calm);
        QTRY_VERIFY(!f.row("Calm sea").isValid());
        QCOMPARE(contentOf(f.home.filePath("Trash/files/calm.json")), before);
        QCOMPARE(f.lab.document().source, "");
        f.trigger("Restore");
        QCOMPARE(contentOf(f.calm), before);
        QCOMPARE(namesIn(f.home.filePath("Trash/info")), QStringList());
        QVERIFY(!f.actions.restoreAction()->isEnabled());
    }

    void anExportedPictureRestoresItsPresetWhenDropped()
    {
        BrowsedLab f;
        const QString png = f.home.filePath("view.png");
        f.actions.open(f.calm);
        typeInNextDialogs({"400", png});
        f.trigger("Export Picture");
        QCOMPARE(QImage(png).size(), QSize(400, 300));

        f.actions.open(ownFile("storm.json"));
        f.drop({png});
        QTRY_COMPARE(f.lab.preset().name, "Calm sea");
        QCOMPARE(f.lab.document().source, ""); // or Save would put JSON in place of the picture
        f.drop({png, f.calm});
        QTRY_VERIFY(QFile::exists(ownFile("calm-sea.json")) && QFile::exists(ownFile("calm-sea-2.json")));
    }

    void theComparisonFollowsEditsAndCopiesACommand()
    {
        BrowsedLab f;
        f.actions.open(f.calm);
        f.trigger("Compare");
        const auto* table = f.window.findChild<ui::CompareDialog*>()->findChild<QTreeWidget*>();
        const QAbstractItemModelTester tester(table->model());
        QCOMPARE(table->topLevelItemCount(), 0);
        f.lab.setKnobs({{"rate", 2.5}});
        QCOMPARE(table->topLevelItemCount(), 1);
        QCOMPARE(table->topLevelItem(0)->text(2), "2.5");
        QCOMPARE(table->topLevelItem(0)->text(3), "4");
        f.trigger("Copy");
        QCOMPARE(QApplication::clipboard()->text(),
                 "meniscus run " + f.calm + " --out calm-sea-run --set rate=2.5");
    }
};

MENISCUS_OFFSCREEN_TEST(PresetsTest)
#include "presets_test.moc"
