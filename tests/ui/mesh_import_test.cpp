#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"
#include "ui/scene/mesh_import.h"
#include "ui/waiting.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSemaphore>
#include <QTimer>

using namespace meniscus;
using namespace meniscus::test;

class MeshImportTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen"); }

private slots:
    void sizesAndStandsAMeshAsChosen()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("hull.obj"), objBox({100, 200, 50}, {500, 400, 150}, true));
        ui::MeshImportDialog dialog(nullptr, folder.filePath("hull.obj"), {2, 1, 0.5});
        const auto shown = [&] {
            QString text;
            for (const QLabel* label : dialog.findChildren<QLabel*>())
                text += label->text() + '\n';
            return text;
        };
        const QList<QComboBox*> choices = dialog.findChildren<QComboBox*>();
        QCOMPARE(choices[0]->currentText(), "Millimetres");
        VERIFY_CONTAINS(shown(), "0.4 × 0.2 × 0.1 m");
        VERIFY_CONTAINS(shown(), "hull.obj is inside out");
        QCOMPARE(std::get<QList<double>>(dialog.values()["offset"]), QList({0.7, -0.2, 0.15}));

        choices[1]->setCurrentIndex(1);
        VERIFY_CONTAINS(shown(), "0.4 × 0.1 × 0.2 m");
        QCOMPARE(toText(dialog.values()["up"]), "z");
        QCOMPARE(std::get<QList<double>>(dialog.values()["offset"]), QList({0.7, -0.05, 0.55}));

        choices[0]->setCurrentText("Inches");
        VERIFY_CONTAINS(shown(), "reaches outside");
        choices[0]->setCurrentText("Fit to tank");
        COMPARE_RELATIVE(std::get<double>(dialog.values()["scale"]) * 200, 0.7 * 0.5, 0.01);
    }

    void anStlFileIsStoodUpByItsOwnAxes()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("fin.stl"),
                  "solid\nvertex 100 200 50\nvertex 500 200 50\nvertex 100 400 150\nendloop\nendsolid\n");
        const ui::MeshImportDialog dialog(nullptr, folder.filePath("fin.stl"), {2, 1, 0.5});
        QCOMPARE(toText(dialog.values()["up"]), "z");
        QCOMPARE(std::get<QList<double>>(dialog.values()["offset"]), QList({0.7, -0.05, 0.55}));
    }

    /// The work can end only once the window's thread has had an event.
    void theWindowAnswersDuringLongWorkWhichCanBeCancelled()
    {
        QWidget window;
        const auto gate = std::make_shared<QSemaphore>();
        const auto work = [gate] {
            if (gate->tryAcquire(1, 20'000))
                throw badInput("It was let through.");
        };
        QTimer::singleShot(0, &window, [&] { gate->release(); });
        QCOMPARE(refusalOf([&] { ui::waitForWork(window, "Reading…", work); }), "It was let through.");

        QTimer::singleShot(0, &window, [&] { window.findChild<QPushButton*>()->click(); });
        QVERIFY(!ui::waitForWork(window, "Reading…", work));
        gate->release();
    }
};

QTEST_MAIN(MeshImportTest)
#include "mesh_import_test.moc"
