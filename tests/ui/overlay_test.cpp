// Laying a measured file over a metric's chart, from the keyboard.
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/chart/export_dialog.h"
#include "ui/signals/signals_panel.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::ui;

namespace {

template <typename Widget>
Widget* overlayPart(const QWidget& dialog, const QString& name)
{
    const auto all = dialog.findChildren<Widget*>();
    return *std::ranges::find(all, name, &QWidget::accessibleName);
}

void retype(const QWidget& dialog, const QString& name, const QString& text)
{
    auto* field = overlayPart<QLineEdit>(dialog, name);
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(field, text);
}

void choose(SignalModel& model, const QString& key)
{
    for (const Metric& metric : model.offered())
        model.setChosen(metric.key, metric.key == key);
}

Chart timeOf(const SignalModel& model)
{
    return model.chart(SignalModel::TimeView);
}

void pressReturnIn(const QWidget& dialog)
{
    QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
}

/// Opens the dialog from the menu, and cancels it if `use` leaves it open.
void useOverlayDialog(const SignalsPanel& panel, const std::function<void(QDialog&)>& use)
{
    QTimer::singleShot(0, &panel, [&] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (QTest::qWaitForWindowActive(dialog))
            use(*dialog);
        if (dialog->isVisible())
            dialog->reject();
    });
    const QList<QAction*> actions = panel.menu()->actions();
    (*std::ranges::find(actions, QKeySequence("Ctrl+M"), &QAction::shortcut))->trigger();
}

} // namespace

class OverlayTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_folder.path());
    }

    void aFileIsScaledComparedExportedAndRemoved()
    {
        test::FakeLab fake;
        SignalsPanel panel(fake.lab);
        panel.show();
        fake.step(4);
        SignalModel& model = panel.model();
        choose(model, "size");
        const double beads = fake.lab.simulation()->values.back();
        const QString path = m_folder.filePath("counted.csv");
        writeFile(path,
                  QString("Bench 2\nt;other;Size\nms;;\n1;0;%1\n2;0;%1\n").arg(10 * beads + 20).toUtf8());

        useOverlayDialog(panel, [&](QDialog& dialog) {
            const QLabel* notes = overlayPart<QLabel>(dialog, "Notes");
            retype(dialog, "File", path + ".missing");
            pressReturnIn(dialog);
            VERIFY_CONTAINS(notes->text(), "counted.csv.missing: can't be read");
            retype(dialog, "File", path);
            pressReturnIn(dialog);
            VERIFY_CONTAINS(notes->text(), "2 rows from line 4, separated by semicolons");
            QCOMPARE(overlayPart<QLineEdit>(dialog, "Time scale")->text(), "0.001");
            retype(dialog, "Time scale", "1");
            VERIFY_CONTAINS(notes->text(), "t is in ms, and the chart in s");
            retype(dialog, "Time scale", "0,001");
            retype(dialog, "Value scale", "1,000");
            pressReturnIn(dialog);
            VERIFY_CONTAINS(notes->text(), "Value scale: does 1,000 mean 1000 or 1?");
            QVERIFY(dialog.isVisible());
            retype(dialog, "Value scale", "0.1");
            pressReturnIn(dialog);
        });
        QCOMPARE(timeOf(model).series.back().figure, "RMS difference 2");

        const Chart figure = panel.chartToExport().figure;
        writeChart(figure, m_folder.filePath("a.svg"), {});
        VERIFY_CONTAINS(QString(test::contentOf(m_folder.filePath("a.svg"))),
                        "Size × 0.1 against t × 0.001, from counted.csv");
        VERIFY_CONTAINS(QString(formatCsv(figure)), QString("measured,0.002,%1").arg(beads + 2));

        choose(model, "sum");
        QCOMPARE(timeOf(model).series.size(), 1U);
        choose(model, "size");
        useOverlayDialog(panel, [](QDialog& dialog) { retype(dialog, "Value shift", "5"); });
        QCOMPARE(timeOf(model).series.back().figure, "RMS difference 2");
        SignalModel restarted(fake.lab);
        choose(restarted, "size");
        QCOMPARE(timeOf(restarted).series.back().figure, "RMS difference 2");

        useOverlayDialog(panel, [](QDialog& dialog) {
            const auto buttons = dialog.findChildren<QPushButton*>();
            (*std::ranges::find(buttons, "&Remove", &QPushButton::text))->click();
        });
        QCOMPARE(timeOf(model).series.size(), 1U);
        QVERIFY(!SignalModel(fake.lab).overlay("size"));
    }

    void aRenamedMetricKeepsItsTickAndItsOverlay()
    {
        QSettings().clear();
        test::FakeLab fake;
        SignalsPanel panel(fake.lab);
        panel.show();
        SignalModel& model = panel.model();
        choose(model, "size");
        writeFile(m_folder.filePath("size.csv"), "t,size\n0,1\n1,2\n");
        useOverlayDialog(panel, [&](QDialog& dialog) {
            retype(dialog, "File", m_folder.filePath("size.csv"));
            for (int press = 0; press < 2 && dialog.isVisible(); ++press)
                pressReturnIn(dialog);
        });
        emit fake.lab.metricsChanged({1, 0});
        QCOMPARE(model.chosen().at(0).key, "sum");
        QVERIFY(model.overlay("sum"));
        QSettings().clear();
    }

    void aColumnThatTheFileLeavesOpenIsAskedFor()
    {
        test::FakeLab fake;
        SignalsPanel panel(fake.lab);
        panel.show();
        fake.step(4);
        choose(panel.model(), "sum");
        writeFile(m_folder.filePath("two.csv"), ",a,b,t\n0,5,7,0.01\n1,6,8,0.02\n");
        useOverlayDialog(panel, [&](QDialog& dialog) {
            retype(dialog, "File", m_folder.filePath("two.csv"));
            pressReturnIn(dialog);
            pressReturnIn(dialog);
            QVERIFY(dialog.isVisible());
            VERIFY_CONTAINS(overlayPart<QLabel>(dialog, "Notes")->text(), "Which column holds the values?");
            QTest::keyClick(overlayPart<QComboBox>(dialog, "Value column"), Qt::Key_B);
            pressReturnIn(dialog);
        });
        const std::optional<Overlay> chosen = panel.model().overlay("sum");
        QCOMPARE(chosen ? chosen->points() : QList<QPointF>(), (QList<QPointF>{{0.01, 7}, {0.02, 8}}));
    }

    void anOverlayOfFormatOneFollowsItsColumnUntilThatIsGone()
    {
        const QSettings frozen(MENISCUS_SOURCE_DIR "/tests/data/overlays-1.conf", QSettings::IniFormat);
        for (const QString& key : frozen.allKeys())
            QSettings().setValue(key, frozen.value(key));
        QDir::setCurrent(m_folder.path());
        test::FakeLab fake;
        writeFile("counted.csv", "t,Size,other\n1000,20,0\n2000,40,0\n");
        const std::optional<Overlay> stored = SignalModel(fake.lab).overlay("size");
        QCOMPARE(stored ? stored->points() : QList<QPointF>(), (QList<QPointF>{{1, 7}, {2, 9}}));

        writeFile("counted.csv", "t,other\n1000,0\n2000,0\n");
        for (int start = 0; start < 2; ++start)
            QVERIFY(!SignalModel(fake.lab).overlay("size"));
        QCOMPARE(fake.messages.size(), 1);
        VERIFY_CONTAINS(fake.messages.front(), "counted.csv: no longer has the column \"Size\"");
    }
};

MENISCUS_OFFSCREEN_TEST(OverlayTest)
#include "overlay_test.moc"
