// Dragging the slice and the ruler, and the viewport's buttons, over a tank without physics.
#include "core/lab/lab.h"
#include "core/tank/tank_setup.h"
#include "tests/ui/offscreen_test.h"
#include "ui/chart/chart_view.h"
#include "ui/viewport/flow_bar.h"
#include "ui/viewport/guide_control.h"

#include <QSignalSpy>
#include <QTabBar>
#include <QToolButton>

#include <glm/ext/matrix_clip_space.hpp>

using namespace meniscus;

namespace {

/// It sees a tank of 4 × 4 × 1 m from the front, at 100 pixels to the metre.
struct GuideRig
{
    GuideRig()
    {
        view.resize(400, 400);
        control->resize(view.size());
        control->setGuides(guides);
        view.show();
    }

    void drag(QPoint from, QPoint to)
    {
        QTest::mousePress(view.windowHandle(), Qt::LeftButton, {}, from);
        QTest::mouseMove(view.windowHandle(), (from + to) / 2);
        QTest::mouseMove(view.windowHandle(), to);
        QTest::mouseRelease(view.windowHandle(), Qt::LeftButton, {}, to);
    }

    QString knob(const char* key) const { return toText(lab.preset().knobs[key]); }

    Lab lab{{&tank::tankType()}, defaultPreset(tank::tankType())};
    QWidget view;
    gpu::Guides guides{{0, 0, 0}, {4, 4, 1}};
    ui::GuideControl* control = new ui::GuideControl(
        lab, [] { return ui::SceneProjection(glm::ortho(0.0, 4.0, 0.0, 4.0, -5.0, 5.0), {400, 400}); }, view);
};

struct CannedRenderer : gpu::Renderer
{
    void render(gpu::Frame&, const gpu::Target&, const Preset&, const gpu::View&) override {}
    Values fittedScales(const Preset&) override { return {{"render.speed_range", 0.25}}; }
    std::vector<Chart> profiles(const Preset&) override
    {
        std::vector<Chart> charts(2);
        charts[1].title = QString::number(++asked);
        return charts;
    }

    int asked = 0;
};

} // namespace

class GuideTest : public QObject
{
    Q_OBJECT

private slots:
    void theSliceFollowsItsGripInOneDrag()
    {
        GuideRig r;
        r.guides.high.y = 3;
        r.guides.slice = {"slice.position", 0, 2, 4};
        r.control->setGuides(r.guides);
        QCOMPARE(r.control->grip(), QPointF(200, 100));
        r.drag({200, 200}, {300, 200});
        QCOMPARE(r.knob("slice.position"), "0.5");
        const QSignalSpy dragging(&r.lab, &Lab::draggingChanged);
        r.drag({203, 102}, {303, 140});
        QCOMPARE(r.knob("slice.position"), "0.75");
        QCOMPARE(dragging.size(), 2);

        r.guides.slice = {"slice.position", 2, 0.5, 1}; // seen head on
        r.control->setGuides(r.guides);
        r.drag({300, 100}, {300, 60});
        QCOMPARE(r.knob("slice.position"), "0.3");
    }

    void theRulerIsDrawnOnTheGlassOrTheSliceAndAdjustedByItsEnds()
    {
        GuideRig r;
        r.control->setDrawsRuler(true);
        r.drag({100, 300}, {250, 100});
        QCOMPARE(r.knob("ruler.shown"), "true");
        QCOMPARE(r.knob("ruler.from") + ' ' + r.knob("ruler.to"), "[1,1,1] [2.5,3,1]");

        r.guides.slice = {"slice.position", 2, 0.25, 1};
        r.control->setGuides(r.guides);
        r.drag({100, 300}, {104, 100});
        QCOMPARE(r.knob("ruler.from") + ' ' + r.knob("ruler.to"), "[1,1,0.25] [1,3,0.25]");

        r.guides.ruler = {glm::dvec3(1, 1, 0.25), glm::dvec3(1, 3, 0.25)};
        r.control->setGuides(r.guides);
        r.control->setDrawsRuler(false);
        r.drag({100, 300}, {300, 350});
        QCOMPARE(r.knob("ruler.from") + ' ' + r.knob("ruler.to"), "[3,0.5,0.25] [1,3,0.25]");

        r.control->setDrawsRuler(true);
        r.drag({350, 50}, {350, 50});
        QCOMPARE(r.knob("ruler.shown"), "false");
    }

    void theButtonsFitTheScalesAndOpenAProfileThatFollows()
    {
        GuideRig r;
        CannedRenderer renderer;
        auto* bar = new ui::FlowBar(
            r.lab, [&](QObject&, const ui::RendererWork& work) { work(&renderer, r.lab.preset())(); });
        bar->setParent(&r.view);
        const auto button = [&](const char* name) { return bar->findChild<QToolButton*>(name); };
        const Values automatic{{"render.speed_range", 0.0}};
        bar->follow(automatic, false);
        QVERIFY(button("automatic-scales")->isHidden() && button("line-profile")->isHidden());
        button("fit-scales")->click();
        QCOMPARE(r.knob("render.speed_range"), "0.25");
        bar->follow(automatic, true);
        QVERIFY(!button("automatic-scales")->isHidden());
        button("automatic-scales")->click();
        QCOMPARE(r.knob("render.speed_range"), "0");

        button("line-profile")->click();
        QTRY_COMPARE(r.view.findChild<QTabBar*>()->count(), 2);
        r.view.findChild<QTabBar*>()->setCurrentIndex(1);
        bar->follow(automatic, true);
        QTRY_COMPARE(r.view.findChild<ui::ChartView*>()->chart().title, "2");
    }

    void onlyTheKnobsOfWhatIsShownApply()
    {
        Preset preset = defaultPreset(tank::tankType());
        const auto activeIn = [&](const char* group) {
            QStringList keys;
            for (const Knob& knob : preset.type->knobs)
                if (knob.group == group &&
                    (!knob.inactiveReason || knob.inactiveReason(preset.knobs).isEmpty()))
                    keys.append(knob.key);
            return keys;
        };
        for (const char* group : {"Particles", "Grid slice", "Streamlines", "Colour scales"})
            QCOMPARE(activeIn(group), QStringList());
        applyAssignment(preset, "water.color_by=velocity_x");
        QCOMPARE(activeIn("Colour scales"), QStringList({"render.color_map", "render.velocity_ends"}));
        applyAssignment(preset, "render.with_particles=true");
        QCOMPARE(activeIn("Particles").size(), 3);
    }
};

MENISCUS_OFFSCREEN_TEST(GuideTest)
#include "guide_test.moc"
