// Building a tank's scene in the dock and in the viewport, over a simulation without physics.
#include "core/preset/preset_file.h"
#include "core/tank/tank_setup.h"
#include "tests/support/fake_lab.h"
#include "tests/support/mesh_files.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/history.h"
#include "ui/inspector/knob_editor.h"
#include "ui/messages.h"
#include "ui/presets/preset_actions.h"
#include "ui/scene/scene_panel.h"
#include "ui/scene/scene_selection.h"
#include "ui/viewport/item_control.h"
#include "ui/viewport/pointer_control.h"
#include "ui/viewport/tool_strip.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QSignalSpy>
#include <QToolButton>
#include <QTreeView>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

using namespace meniscus;

namespace {

/// It takes any edit that leaves the liquid and the number of obstacles alone, except for a change of
/// density.
struct PliantSimulation : test::FakeSimulation
{
    PliantSimulation(const Preset& preset, int& alive) : FakeSimulation(preset, alive)
    {
        for (const QString& warning : tank::Setup(preset).warnings())
            warn(warning);
    }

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
        if (preset.type != &tank::tankType())
            return std::make_unique<test::FakeSimulation>(preset, alive);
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
        new ui::ItemControl(selection, *overlay, view);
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
    ui::SceneOverlay* overlay = new ui::SceneOverlay(selection, projection, &view);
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
                    r.trigger(list.kindField.isEmpty() ? list.key : list.key + '/' + kind.name);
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

    void aPrismIsPickedByItsFacesAndEditedByItsCorners()
    {
        SceneRig r;
        r.trigger("obstacles/prism");
        r.type("profile", PointList{{0.2, 0.2}, {1.8, 0.2}, {1.8, 1.8}, {1.6, 0.4}});
        r.type("z", QList<double>{0.4, 0.5});
        const auto profile = [&] { return toText(r.lab.preset().scene["obstacles"][1]["profile"]); };
        QCOMPARE(r.overlay->hitAt({273, 255}).item, (ItemRef{"obstacles", 1}));
        QVERIFY(r.overlay->hitAt({240, 240}).item.list.isEmpty()); // in its hull, but not in it

        r.selection.setHandles(ui::SceneSelection::Handles::Resize);
        r.hold({120, 280}, {140, 299});
        r.letGo();
        QCOMPARE(profile(), "[[0.4,0],[1.8,0.2],[1.8,1.8],[1.6,0.4]]");

        const auto buttons = r.panel.findChild<ui::KnobEditor*>("profile")->findChildren<QToolButton*>();
        buttons[2]->click(); // adds one after the second
        buttons[1]->click(); // removes the first
        QCOMPARE(profile(), "[[1.8,0.2],[1.8,1],[1.8,1.8],[1.6,0.4]]");
    }

    void anObstacleBecomesABodyWhoseFormSaysHowItFloats()
    {
        SceneRig r;
        r.lab.setKnobs({{"physics.density", 1000.0}});
        r.selection.select({"obstacles", 0});
        r.trigger("convert");
        QCOMPARE(r.selection.current(), (ItemRef{"bodies", 0}));
        const auto editorOf = [&](const char* key) { return r.panel.findChild<ui::KnobEditor*>(key); };
        const auto summary = [&] { return r.panel.findChild<QLabel*>("summary")->text(); };
        QTRY_VERIFY(
            summary().contains("16.8\u00a0kg. It floats at a draught of 0.2\u00a0m")); // half of 4πr³/3

        editorOf("mass")->findChild<QCheckBox*>()->click();
        QCOMPARE(r.field("bodies", "mass") + ' ' + r.field("bodies", "density"), "16.7552 auto");
        r.type("mass", 40.0);
        QTRY_VERIFY(summary().contains("It sinks"));
        editorOf("free")->findChildren<QToolButton*>().at(3)->click();
        QCOMPARE(r.field("bodies", "free"), "[x,y,z,ry,rz]");
        r.history.undoAction()->trigger();
        QVERIFY(editorOf("free")->findChildren<QToolButton*>().at(3)->isChecked());
    }

    void aBodyIsPickedWhereItHasDriftedAndItsLineByItsEnds()
    {
        SceneRig r;
        r.selection.select({"obstacles", 0});
        r.trigger("convert");
        r.trigger("lines");
        r.type("anchor", QList{0.5, 0.2, 0.5});
        r.hold({150, 280}, {170, 310});
        r.letGo();
        QCOMPARE(r.field("lines", "anchor"), "[0.7,0,0.5]");
        r.selection.selectSeveral({{"probes", 1}, {"lines", 0}}); // which has no place, and so no dots
        r.hold({200, 220}, {220, 200});
        r.letGo();
        QCOMPARE(r.field("lines", "at"), "[1.2,1,0.5]");

        r.selection.select({});
        r.overlay->setSightings({{{"bodies", 0}, {{{1.5, 1.5, 0.5}, {1.9, 1.5, 0.5}, {1.7, 1.9, 0.5}}}}});
        QCOMPARE(r.overlay->hitAt({195, 190}).item, ItemRef());
        r.hold({270, 140}, {240, 140});
        r.letGo();
        QCOMPARE(r.field("bodies", "center") + r.field("lines", "at"), "[0.7,1,0.5][0.9,1,0.5]");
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
        new QShortcut(Qt::Key_Escape, &r.view); // as in the full screen
        QVERIFY(QTest::qWaitForWindowActive(&r.view));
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

    void aRingTurnsAndASquareResizesInOneStepEach()
    {
        SceneRig r;
        r.selection.select({"liquid", 0}); // its middle is at (130, 270)
        r.trigger("resize");
        r.hold({160, 270}, {200, 270});
        r.letGo();
        QCOMPARE(r.field("liquid", "min") + r.field("liquid", "max"), "[0,0,0.4][1,0.6,0.6]");
        r.trigger("turn");
        const QPoint middle(150, 270); // the ring about z has a radius of 58
        r.hold(middle + QPoint(41, -41), middle + QPoint(-39, -43), Qt::ControlModifier);
        r.letGo();
        QCOMPARE(r.field("liquid", "rotation"), "[0,0,90]");
        QCOMPARE(r.history.steps().count(), 2);
    }

    void severalAreSelectedMovedCopiedAndRemovedTogether()
    {
        SceneRig r;
        const Scene start = r.lab.preset().scene;
        QTest::mouseClick(&r.view, Qt::LeftButton, {}, {145, 285});
        QTest::mouseClick(&r.view, Qt::LeftButton, Qt::ControlModifier, {205, 195});
        const QList<ItemRef> both{{"liquid", 0}, {"obstacles", 0}};
        QCOMPARE(r.selection.selected(), both);
        r.selection.select({});
        for (const int left :
             {120, 20}) { // the first goes round the liquid's middle, but not round all of it
            QTest::mousePress(&r.view, Qt::LeftButton, Qt::ControlModifier, {left, 20});
            QTest::mouseMove(&r.view, {380, 380});
            QTest::mouseRelease(&r.view, Qt::LeftButton, Qt::ControlModifier, {380, 380});
            QCOMPARE(r.selection.selected(), left == 20 ? both : both.sliced(1));
        }

        r.hold({205, 195}, {235, 195});
        r.letGo();
        QCOMPARE(r.field("liquid", "min") + r.field("obstacles", "center"), "[0.3,0,0.4][1.3,1,0.5]");
        r.trigger("duplicate");
        QCOMPARE(r.selection.selected(), (QList<ItemRef>{{"liquid", 1}, {"obstacles", 1}}));
        r.trigger("select-all");
        r.trigger("remove");
        QVERIFY(r.lab.preset().scene.isEmpty());
        for (int step = 0; step < 3; ++step)
            r.history.undoAction()->trigger();
        QCOMPARE(r.lab.preset().scene, start);
    }

    void hidingAndLockingStayWithTheirItem()
    {
        SceneRig r;
        r.trigger("obstacles/box");
        r.trigger("hide");
        r.selection.select({"obstacles", 0});
        r.trigger("remove");
        QCOMPARE(r.selection.hidden(), (QList<ItemRef>{{"obstacles", 0}}));
        r.history.undoAction()->trigger();
        r.lab.select(r.other);
        QVERIFY(r.selection.hidden().isEmpty());
        r.lab.select(tank::tankType());
        QCOMPARE(r.selection.hidden(), (QList<ItemRef>{{"obstacles", 1}}));

        const Scene before = r.lab.preset().scene;
        r.selection.select({"obstacles", 0});
        r.trigger("lock");
        r.trigger("remove");
        r.type("radius", 0.3);
        r.hold({200, 200}, {250, 200});
        r.letGo();
        QCOMPARE(r.lab.preset().scene, before);
        r.lab.load(parsePreset(kRig, r.lab.types(), {}));
        QVERIFY(r.selection.hidden().isEmpty() && r.selection.locked().isEmpty());
    }

    void aNewFlumeIsFilledToTheDepthThatIsTyped()
    {
        SceneRig r;
        QMenu file;
        ui::PresetActions actions(r.lab, r.view);
        actions.fillMenu(file);
        QMenu::menuInAction(file.actions().constFirst())->actions().at(1)->trigger();
        QCOMPARE(r.lab.preset().name, "Flume");
        QCOMPARE(r.lab.document().source, ""); // or Save would not ask where
        QString refusal;
        QTimer::singleShot(0, &r.panel, [&] {
            auto* dialog = r.panel.findChild<QDialog*>();
            auto* depth = dialog->findChild<QLineEdit*>();
            QTest::qWait(20); // it comes up with the depth selected
            for (const char* typed : {"7", "0.35"}) {
                refusal = dialog->findChild<QLabel*>("outcome")->text();
                QTest::keyClicks(depth, typed);
                QTest::keyClick(depth, Qt::Key_Return);
                depth->selectAll();
            }
            if (dialog->isVisible())
                dialog->reject();
        });
        r.trigger("recipe/fill");
        VERIFY_CONTAINS(refusal, "Depth: 7 ");
        QCOMPARE(r.lab.preset().scene["liquid"].size(), 1);
        QCOMPARE(r.field("liquid", "max"), "[4.8,0.35,0.4]");
    }

    void messagesUseTheFormsWordsAndLeaveTheUsersAlone()
    {
        SceneRig r;
        const QSignalSpy shown(new ui::Messages(r.lab, &r.view), &ui::Messages::shown);
        r.selection.select({"liquid", 0});
        r.type("max", QList<double>{-1, 1, 1});
        r.lab.setKnobs({{"grid.cell_size", 5.0}});
        QCOMPARE(shown.size(), 2);
        VERIFY_CONTAINS(shown[0][1].toString(), "Liquid 1: the box");
        VERIFY_CONTAINS(shown[0][1].toString(), "Make “To” greater than “From”");
        VERIFY_CONTAINS(shown[1][1].toString(), "Lower Tank › Cell size,");
        for (const char* own :
             {"The probe \"tank.size\" is dry.", "Saved /data/time.step", "Use --set seed=2."})
            QCOMPARE(ui::inFormWords(own, r.lab.preset()), own);
    }

    void aMeshIsWarnedOfOnceHoweverOftenEditsRestartTheRun()
    {
        SceneRig r;
        const QSignalSpy shown(new ui::Messages(r.lab, &r.view), &ui::Messages::shown);
        const QTemporaryDir folder;
        writeFile(folder.filePath("hull.obj"), test::objBox({1, 0, 0}, {1.5, 0.5, 0.5}, true));
        r.selection.add({"obstacles", "mesh", {{"file", folder.filePath("hull.obj")}}});
        for (const char* edit : {"obstacles/box", "liquid/sphere", "remove"}) {
            r.step();
            r.trigger(edit);
        }
        r.step();
        QCOMPARE(shown.size(), 1);
        VERIFY_CONTAINS(shown[0][1].toString(), "hull.obj is inside out");

        r.selection.select({"obstacles", 1});
        r.trigger("remove");
        r.step();
        r.history.undoAction()->trigger();
        r.step();
        QCOMPARE(shown.size(), 2);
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
        r.hold({5, 5}, {25, 5});
        r.step();
        r.letGo();
        QVERIFY(!r.lab.current().run.journal.hasGestures()); // or orbiting in the past would start a branch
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
