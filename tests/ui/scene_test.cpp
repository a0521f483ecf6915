// Building a tank's scene in the dock and in the viewport, over a simulation without physics.
#include "core/preset/preset_file.h"
#include "core/tank/tank_setup.h"
#include "tests/support/fake_lab.h"
#include "tests/ui/offscreen_test.h"
#include "ui/history.h"
#include "ui/inspector/knob_editor.h"
#include "ui/scene/scene_panel.h"
#include "ui/scene/scene_selection.h"
#include "ui/viewport/item_control.h"
#include "ui/viewport/pointer_control.h"
#include "ui/viewport/tool_strip.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QSignalSpy>
#include <QTreeView>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

using namespace meniscus;

namespace {

/// It takes any edit that leaves the liquid and the number of obstacles alone, except for a change of
/// density.
struct PliantSimulation : test::FakeSimulation
{
    using FakeSimulation::FakeSimulation;

    void apply(const Preset& preset) override { taken = preset.scene; }
    EditRules editRules() const override
    {
        return {.mustRestartFor = [](const Preset& before, const Preset& after) {
            return before.scene["liquid"] != after.scene["liquid"] ||
                   before.scene["obstacles"].size() != after.scene["obstacles"].size() ||
                   before.knobs["physics.density"] != after.knobs["physics.density"];
        }};
    }

    Scene taken;
};

struct PliantFactory : SimulationFactory
{
    void check(const Preset& preset) const override { preset.type->check(preset); }
    std::unique_ptr<Simulation> create(const Preset& preset) override
    {
        auto made = std::make_unique<PliantSimulation>(preset, alive);
        newest = made.get();
        return made;
    }

    PliantSimulation* newest = nullptr;
    int alive = 0;
};

constexpr auto kRig = R"({"simulation": "tank", "knobs": {"tank.size": [2, 2, 1]}, "scene": {
    "liquid": [{"shape": "box", "min": [0, 0, 0.4], "max": [0.6, 0.6, 0.6]}],
    "obstacles": [{"name": "Buoy", "shape": "sphere", "center": [1, 1, 0.5], "radius": 0.2}],
    "probes": [{"name": "load", "kind": "force", "obstacle": "Buoy"}, {"name": "walls", "kind": "force"}]}})";

/// The view looks at (1, 1, 0.5) from the front, and shows that depth at 100 pixels to the metre.
struct SceneRig
{
    SceneRig()
    {
        lab.attach(device);
        view.resize(400, 400);
        new ui::ItemControl(selection, *new ui::SceneOverlay(selection, projection, &view), view);
        view.show();
        step();
    }

    static std::optional<ui::SceneProjection> projection()
    {
        return ui::SceneProjection(glm::perspective(glm::radians(90.0), 1.0, 0.1, 10.0) *
                                       glm::translate(glm::dmat4(1), {-1, -1, -2.5}),
                                   {400, 400});
    }

    void step()
    {
        for (const qint64 before = steps(); steps() == before; lab.advance(0))
            lab.step();
    }
    void hold(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {})
    {
        QTest::mousePress(&view, Qt::LeftButton, {}, from);
        for (const QPointF at : {QPointF(from + to) / 2, QPointF(to)}) {
            QMouseEvent move(QEvent::MouseMove, at, at, Qt::NoButton, Qt::LeftButton, keys);
            QApplication::sendEvent(&view, &move);
        }
    }
    void letGo() { QTest::mouseRelease(&view, Qt::LeftButton); }
    void trigger(const QString& name) const { panel.findChild<QAction*>(name)->trigger(); }
    void type(const QString& field, const Value& value) const
    {
        emit panel.findChild<ui::KnobEditor*>(field)->edited(value);
    }
    qint64 steps() const { return lab.current().run.steps; }
    QString field(const QString& list, const QString& key) const
    {
        return toText(lab.preset().scene[list][0][key]);
    }

    const SimulationType other = test::fakeType("other");
    PliantFactory device;
    Lab lab{{&tank::tankType(), &other}, parsePreset(kRig, {&tank::tankType()}, {})};
    ui::History history{lab};
    ui::SceneSelection selection{lab};
    ui::ScenePanel panel{selection};
    QWidget view;
};

} // namespace

class SceneTest : public QObject
{
    Q_OBJECT

private slots:
    void everyKindIsAddedInsideTheTankAndSurvivesSaving()
    {
        for (const double metres : {0.01, 1.0, 1000.0}) {
            SceneRig r;
            const QAbstractItemModelTester tester(r.panel.findChild<QTreeView*>()->model());
            r.lab.setScene({});
            r.lab.setKnobs(
                {{"tank.size", QList<double>{2 * metres, metres, metres}}, {"grid.cell_size", metres / 20}});
            for (const ItemList& list : tank::tankType().scene) {
                for (const ItemKind& kind : list.kinds) {
                    if (kind.name == "mesh")
                        continue;
                    const qsizetype before = r.lab.preset().scene[list.key].size();
                    r.trigger(list.key + '/' + kind.name);
                    r.trigger("duplicate");
                    QCOMPARE(r.selection.current(), (ItemRef{list.key, before + 1}));
                }
            }
            for (const tank::Obstacle& obstacle : tank::Setup(r.lab.preset()).scene.obstacles) {
                const tank::Box box = bounds(obstacle.shape);
                QVERIFY(std::min({box.min.x, box.min.y, box.min.z}) > -1e-9 * metres);
                QVERIFY(std::max({box.max.x / 2, box.max.y, box.max.z}) < 1.000001 * metres);
            }
            QCOMPARE(parsePreset(formatPreset(r.lab.preset(), {}), r.lab.types(), {}).scene,
                     r.lab.preset().scene);
            r.trigger("remove");
            r.lab.select(r.other);
            QCOMPARE(tester.model()->rowCount(), 0);
        }
    }

    void probesFollowTheirObstacle()
    {
        SceneRig r;
        r.selection.select({"obstacles", 0});
        r.type("name", QString("Float"));
        QCOMPARE(r.field("probes", "obstacle"), "Float");
        r.type("name", QString());
        QCOMPARE(r.field("obstacles", "name"), "Float");

        const Scene before = r.lab.preset().scene;
        r.trigger("remove");
        QCOMPARE(r.lab.preset().scene["probes"].size(), 1);
        QCOMPARE(r.field("probes", "name"), "walls");
        r.history.undoAction()->trigger();
        QCOMPARE(r.lab.preset().scene, before);
    }

    void aRefusedValueChangesNothing()
    {
        SceneRig r;
        QSignalSpy reports(&r.lab, &Lab::reported);
        r.selection.select({"liquid", 0});
        r.type("max", QList<double>{-1, 1, 1});
        r.type("max", QString("wide"));
        QCOMPARE(reports.size(), 2);
        QVERIFY(!r.lab.document().isModified());
        QCOMPARE(r.steps(), 1);
    }

    void anObstacleIsDraggedAsTheRunGoesOnAndUndoneInOneStep()
    {
        SceneRig r;
        r.hold({195, 205}, {245, 175});
        r.step();
        QCOMPARE(toText(r.device.newest->taken["obstacles"][0]["center"]),
                 toText(QList<double>{1.5, 1.3, 0.5}));
        r.letGo();
        QCOMPARE(r.panel.findChild<QTreeView*>()->currentIndex().data().toString(), "Buoy");
        r.history.undoAction()->trigger();
        QVERIFY(!r.lab.document().isModified());
        QCOMPARE(r.steps(), 2);
    }

    void aHandleOrCtrlKeepsToOneAxisAndEscapeCancels()
    {
        SceneRig r;
        r.selection.select({"obstacles", 0});
        r.hold({200, 160}, {203, 120});
        r.letGo();
        QCOMPARE(r.field("obstacles", "center"), toText(QList<double>{1, 1.4, 0.5}));
        r.hold({200, 160}, {150, 160}, Qt::ControlModifier);
        QCOMPARE(r.field("obstacles", "center"), toText(QList<double>{0.5, 1.4, 0.5}));
        QTest::keyClick(&r.view, Qt::Key_Escape);
        r.letGo();
        QCOMPARE(r.field("obstacles", "center"), toText(QList<double>{1, 1.4, 0.5}));
        QCOMPARE(r.history.steps().count(), 1);
    }

    void anEditThatRestartsWaitsForTheRelease()
    {
        SceneRig r;
        r.hold({145, 285}, {165, 285});
        r.letGo();
        QVERIFY(!r.lab.document().isModified()); // liquid must be selected first
        QTest::mouseClick(&r.view, Qt::LeftButton, {}, {145, 285});
        r.hold({145, 285}, {165, 285});
        QCOMPARE(r.steps(), 1);
        r.letGo();
        QCOMPARE(r.field("liquid", "min"), toText(QList<double>{0.2, 0, 0.4}));
        QCOMPARE(r.steps(), 0);
        QCOMPARE(r.history.steps().count(), 1);
    }

    void aLiveKnobRestartsIfTheSimulationSaysSo()
    {
        SceneRig r;
        r.lab.setKnobs({{"transfer.flip_blend", 0.5}});
        QCOMPARE(r.steps(), 1);
        r.lab.setKnobs({{"physics.density", 500.0}});
        QCOMPARE(r.steps(), 0);
    }

    void aPixelLeadsBackToItsPointThroughEitherCamera()
    {
        const glm::dmat4 view = glm::lookAt(glm::dvec3(3, 2, 4), {1, 1, 0.5}, {0, 1, 0});
        const glm::dvec3 point(1.5, 0.25, 0.75);
        for (const glm::dmat4& lens :
             {glm::perspective(1.0, 2.0, 0.1, 10.0), glm::ortho(-4.0, 4.0, -2.0, 2.0, 0.0, 10.0)}) {
            const ui::SceneProjection camera(lens * view, {400, 200});
            const QPointF pixel = camera.pixelOf(point).value_or(QPointF());
            QCOMPARE_LT(glm::distance(camera.onPlane(pixel, point), point), 1e-9);
            QCOMPARE_LT(glm::distance(camera.sight(pixel), glm::normalize(point - camera.eye(pixel))), 1e-9);
        }
    }

    void aToolSendsItsLineOfSightWhileTheButtonIsDown()
    {
        SceneRig r;
        auto* pointer =
            new ui::PointerControl(r.lab, r.view, [&] { return QRectF(r.view.rect()); }, r.projection);
        auto* strip = new ui::ToolStrip(r.lab, &r.view);
        connect(strip, &ui::ToolStrip::toolChanged, pointer, &ui::PointerControl::setTool);
        strip->findChild<QAction*>("tool-pour")->trigger();
        r.hold({200, 200}, {400, 200});
        r.step();
        QVERIFY(r.device.newest->pointer.click);
        r.step();
        const Pointer seen = r.device.newest->pointer;
        QCOMPARE(seen.tool, "pour");
        QVERIFY(glm::distance(seen.eye, {1, 1, 2.5}) < 1e-9);
        QVERIFY(glm::distance(seen.direction, glm::dvec3(1, 0, -1) / std::sqrt(2.0)) < 1e-9);
        r.letGo();
        r.step();
        QVERIFY(r.device.newest->pointer.tool.isEmpty());
        QVERIFY(!r.lab.document().isModified());
    }
};

MENISCUS_OFFSCREEN_TEST(SceneTest)
#include "scene_test.moc"
