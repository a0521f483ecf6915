#include "tests/support/checks.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"
#include "ui/scene/mesh_import.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>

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
};

QTEST_MAIN(MeshImportTest)
#include "mesh_import_test.moc"
