// Recording frames from the window.
#include "core/export/capture.h"
#include "core/files.h"
#include "core/preset/preset_file.h"
#include "core/run/run_columns.h"
#include "gpu/module.h"
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/record/record_dialog.h"
#include "ui/viewport/picture_source.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr int kRecordingPatienceMs = 60'000;

/// The red of its pictures is the number of steps taken.
struct RecordingRig : FakeLab, ui::PictureSource
{
    RecordingRig(int interval, double seconds, bool fromStart)
    {
        field<QLineEdit>("Folder")->setText(folder.path());
        field<QSpinBox>("Width")->setValue(8);
        field<QSpinBox>("Height")->setValue(6);
        field<QSpinBox>("Interval")->setValue(interval);
        field<QDoubleSpinBox>("Length")->setValue(seconds);
        for (QCheckBox* box : dialog.findChildren<QCheckBox*>())
            box->setChecked(box->text().startsWith("Pictures") ||
                            (fromStart && box->text().startsWith("Reset")));
        dialog.show();
    }

    QSize shownSize() const override { return {8, 6}; }

    Camera camera(QSize pixels, bool /*withLegend*/) const override
    {
        return [pixels](const Runner& runner) {
            QImage image(pixels, QImage::Format_RGB32);
            image.fill(qRgb(int(runner.state().steps), runner.state().midStep, 0));
            return image;
        };
    }

    template <typename Field>
    Field* field(const QString& name) const
    {
        const QList<Field*> fields = dialog.findChildren<Field*>();
        return *std::ranges::find(fields, name, &QWidget::accessibleName);
    }

    QList<int> recordedSteps() const
    {
        QList<int> steps;
        for (const QString& name : namesIn(folder.filePath("frames"))) {
            const QRgb color = QImage(folder.filePath("frames/" + name)).pixel(7, 5);
            steps.append(qGreen(color) == 0 ? qRed(color) : -1);
        }
        return steps;
    }

    bool says(const QString& text) const
    {
        return std::ranges::any_of(dialog.findChildren<QLabel*>(),
                                   [&](const QLabel* label) { return label->text().contains(text); });
    }

    QCheckBox* box(const QString& start) const
    {
        for (QCheckBox* one : dialog.findChildren<QCheckBox*>())
            if (one->text().startsWith(start))
                return one;
        return nullptr;
    }

    /// It has particles, whose file holds the sum, but no grid.
    gpu::Module makeModule() const
    {
        gpu::Module made;
        made.type = &first;
        made.particles = [](const Simulation& simulation) {
            return Capture{8, [sum = simulation.measure().front()](const QString& path, double) {
                               writeFile(path, QByteArray::number(sum));
                           }};
        };
        return made;
    }

    QTemporaryDir folder;
    const gpu::Module offered = makeModule();
    ui::RecordDialog dialog{lab, offered, *this, nullptr};
};

} // namespace

class RecordTest : public QObject
{
    Q_OBJECT

private slots:
    void framesAreEvenlySpaced_data()
    {
        QTest::addColumn<bool>("fromStart");
        QTest::addColumn<QList<int>>("steps");
        QTest::newRow("from the start") << true << QList{0, 5, 10, 15};
        QTest::newRow("from now") << false << QList{2, 7, 12, 17};
    }

    void framesAreEvenlySpaced()
    {
        QFETCH(bool, fromStart);
        QFETCH(QList<int>, steps);
        RecordingRig rig(5, 0.1, fromStart); // 12 steps
        QVERIFY(rig.says("4 frames"));
        rig.step(2);
        QTest::keyClick(rig.field<QLineEdit>("Folder"), Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(rig.dialog.isHidden(), kRecordingPatienceMs);
        QCOMPARE(rig.recordedSteps(), steps);
        VERIFY_CONTAINS(rig.messages.join(' '), "Recorded 4 frames");
    }

    void itOffersAndWritesTheDataThatTheSimulationHas()
    {
        RecordingRig rig(6, 0.1, true);
        QVERIFY(!rig.box("Grid") && !rig.box("Surface"));
        rig.box("Pictures")->setChecked(false);
        QVERIFY(rig.says("Choose something"));
        rig.box("Particles")->setChecked(true);
        rig.dialog.accept();
        QTRY_VERIFY_WITH_TIMEOUT(rig.dialog.isHidden(), kRecordingPatienceMs);
        QCOMPARE(namesIn(rig.folder.path()),
                 QStringList({"exports.csv", "metrics.csv", "particles", "particles.pvd", "preset.json"}));
        QCOMPARE(contentOf(rig.folder.filePath("particles/particles_00002.vtp")), "36"); // 3 for each step
        VERIFY_CONTAINS(QString(contentOf(rig.folder.filePath("particles.pvd"))),
                        R"(timestep="0.1" part="0" file="particles/particles_00002.vtp")");
    }

    void theFolderHasThePresetAndTheMetricsOfEveryStep()
    {
        RecordingRig rig(6, 0.1, false);
        QVERIFY(rig.lab.setKnobs({{"rate", 2.0}}));
        rig.step(2);
        rig.dialog.accept();
        QTRY_VERIFY_WITH_TIMEOUT(rig.dialog.isHidden(), kRecordingPatienceMs);
        QCOMPARE(loadPreset(rig.folder.filePath("preset.json"), rig.lab.types()).knobs,
                 rig.lab.preset().knobs);
        const RunColumns table = readRunColumns(rig.folder.filePath("metrics.csv"));
        QCOMPARE(table.of("step"), (std::vector<double>{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}));
        QCOMPARE(table.of("time_s").back(), 14 / 120.0);
        QCOMPARE(table.values[2].back(), rig.sum());
        QCOMPARE(table.values[2].front(), rig.sum() / 7);
    }

    void aRunsFolderIsLeftAlone()
    {
        RecordingRig rig(6, 0.1, true);
        writeFile(rig.folder.filePath("run.json"), "{}");
        rig.dialog.accept();
        QVERIFY(rig.says("a run's folder"));
        QCOMPARE(namesIn(rig.folder.path()), QStringList{"run.json"});
    }

    void cancellingKeepsTheFramesSoFarAndStopsTheSteps()
    {
        RecordingRig rig(1, 3600, true);
        rig.dialog.accept();
        QVERIFY(QTest::qWaitFor([&] { return rig.lab.current().run.steps >= 3; }, kRecordingPatienceMs));
        QVERIFY(rig.says("of 432,001"));
        QTest::keyClick(&rig.dialog, Qt::Key_Escape);
        const qint64 steps = rig.lab.current().run.steps;
        QTest::qWait(50);
        QCOMPARE(rig.lab.current().run.steps, steps);
        QCOMPARE(rig.recordedSteps().first(3), QList({0, 1, 2}));
        VERIFY_CONTAINS(rig.messages.join(' '), "Cancelled");
    }

    void aFailureIsShownInTheDialog()
    {
        RecordingRig rig(1, 1, true);
        QVERIFY(rig.lab.setKnobs({{"rate", -1.0}}));
        rig.dialog.accept();
        QTRY_VERIFY_WITH_TIMEOUT(rig.says("It diverged."), kRecordingPatienceMs);
        QVERIFY(rig.dialog.isVisible());
        QCOMPARE(rig.recordedSteps(), QList{0});

        rig.field<QLineEdit>("Folder")->setText(rig.folder.filePath("exports.csv/inside"));
        rig.dialog.accept();
        QVERIFY(rig.says("can't be made"));
    }
};

MENISCUS_OFFSCREEN_TEST(RecordTest)
#include "record_test.moc"
