// Two runs side by side in the real window.
#include "tests/support/fake_lab.h"
#include "tests/ui/whole_window.h"
#include "ui/rewind/side_view.h"
#include "ui/rewind/view_area.h"
#include "ui/viewport/viewport.h"

#include <QSignalSpy>

using namespace meniscus;
using namespace meniscus::test;

class SideViewTest : public QObject
{
    Q_OBJECT

private slots:
    void anEarlierRunKeepsTheTimeAndTheCamera()
    {
        WholeWindow w(ui::Screen::Kind::Plain);
        QVERIFY(w.lab.setKnobs({{"grid.cell_size", 0.1}, {"render.resolution", 0.25}}));
        w.window.show();
        QVERIFY(w.steps() && w.lab.setKnobs({{"motion.sway", 0.05}}) && w.steps());
        const quint64 earlier = stateHashIn(w.lab);
        QVERIFY(w.steps() && w.lab.setKnobs({{"motion.sway", 0.0}}) && w.lab.reset());

        auto* area = static_cast<ui::ViewArea*>(w.window.centralWidget());
        area->showBeside(*w.lab.current().ghosts.list().at(0));
        Lab& other = area->findChild<ui::SideView*>()->lab();
        const LiveRun& run = other.current().run;
        QVERIFY(w.steps() && w.steps());
        QTRY_VERIFY_WITH_TIMEOUT(run.steps == 2 && !run.goal, kWindowPatienceMs);
        QCOMPARE(stateHashIn(other), earlier);
        QVERIFY(stateHashIn(w.lab) != earlier);
        w.lab.goToStep(1);
        QTRY_COMPARE_WITH_TIMEOUT(run.steps, 1, kWindowPatienceMs);

        QVERIFY(w.lab.setKnobs({{"camera.yaw", 11.0}}) && other.setKnobs({{"camera.pitch", 22.0}}));
        QCOMPARE(editLabels(w.lab.preset(), other.preset()), QStringList{"Sway"});
        QCOMPARE(differingKnobs(w.lab.preset(), other.preset()).size(), 1U);

        QVERIFY(w.lab.select(*w.lab.types().back()));
        QTRY_VERIFY(!area->findChild<ui::SideView*>());
    }

    void aColourMeansOneValueOnBothSides()
    {
        WholeWindow w(ui::Screen::Kind::Plain);
        QVERIFY(w.lab.setKnobs({{"grid.cell_size", 0.1},
                                {"render.resolution", 0.25},
                                {"render.view", QString("particles")},
                                {"time.step", 0.1}}));
        w.window.show();
        auto* area = static_cast<ui::ViewArea*>(w.window.centralWidget());
        const auto topIn = [](const QWidget& parent) {
            return parent.findChild<ui::Viewport*>()->shot().annotations.legends.value(0).max;
        };
        // The top of the current run's scale, once it shows its next step.
        const auto topAfterStep = [&] {
            QSignalSpy shown(area->findChild<ui::Viewport*>(), &ui::Viewport::stateShown);
            const bool isShown = QTest::qWaitFor([&] { return topIn(*area) > 0; }, kWindowPatienceMs) &&
                                 w.steps() &&
                                 QTest::qWaitFor([&] { return !shown.isEmpty(); }, kWindowPatienceMs);
            return isShown ? topIn(*area) : NAN;
        };
        const double ownTop = topAfterStep();
        QVERIFY(w.lab.setKnobs({{"physics.gravity", QList<double>{0, -0.2, 0}}}) && w.lab.reset());
        QTRY_VERIFY_WITH_TIMEOUT(area->findChild<ui::Viewport*>()->shot().run.lock() ==
                                     w.lab.current().run.start,
                                 kWindowPatienceMs);
        const double first = topAfterStep();
        QCOMPARE_GT(ownTop, 10 * first);

        area->showBeside(*w.lab.current().ghosts.list().at(0));
        auto* side = area->findChild<ui::SideView*>();
        const LiveRun& run = side->lab().current().run;
        QTRY_VERIFY_WITH_TIMEOUT(run.steps == 1 && topIn(*side) > 0, kWindowPatienceMs);
        QCOMPARE(topIn(*side), first);
        const double second = topAfterStep();
        QCOMPARE_GT(second, first);
        QTRY_VERIFY_WITH_TIMEOUT(run.steps == 2 && topIn(*side) == second, kWindowPatienceMs);
    }
};

int main(int argc, char** argv)
{
    return runOnVirtualDisplay<SideViewTest>(argc, argv);
}

#include "side_view_test.moc"
