// Backgrounds and annotations, in the pictures of all three simulations.
#include "gpu/glass/glass_module.h"
#include "gpu/photographer.h"
#include "gpu/springs/springs_module.h"
#include "gpu/tank/tank_module.h"
#include "tests/gpu/tank_shot.h"
#include "tests/support/checks.h"

#include "core/preset/preset_file.h"

#include <QPainter>

using namespace meniscus;
using namespace meniscus::test;

class PictureLookTest : public QObject
{
    Q_OBJECT

private slots:
    void aPictureHasItsBackgroundAndItsTime_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"dam-break", "springs-water", "glass"})
            QTest::newRow(name) << name;
    }

    void aPictureHasItsBackgroundAndItsTime()
    {
        QFETCH(QString, name);
        constexpr QSize kSize(200, 200);
        const gpu::Modules modules{tank::tankModule(), springs::springsModule(), glass::glassModule()};
        gpu::DeviceFactory factory(device(), modules);
        Preset preset = loadPreset(name, gpu::typesOf(modules));
        if (name.startsWith("springs"))
            applyAssignment(preset, "tiles.fill=false");
        const auto simulation = factory.create(preset);
        gpu::Photographer photographer(device(), factory, *simulation, kSize);
        const auto take = [&](const char* assignment, double seconds = 0) {
            applyAssignment(preset, assignment);
            return photographer.take(preset, {.seconds = seconds}, kSize, false);
        };

        const QImage clear = take("picture.background=clear");
        const QImage white = take("picture.background=white");
        QCOMPARE(white.pixelColor(1, 1), QColor(Qt::white));
        QCOMPARE(white.pixelColor(198, 198), QColor(Qt::white));
        QCOMPARE(clear.pixelColor(1, 1).alpha(), 0);
        QCOMPARE(clear.pixelColor(198, 198).alpha(), 0);
        QImage laid(kSize, QImage::Format_RGB32);
        laid.fill(Qt::white);
        const QImage blank = laid;
        QPainter(&laid).drawImage(0, 0, clear);
        QVERIFY(laid != blank);
        QCOMPARE(laid, white);

        const QImage early = take("picture.time_stamp=true", 1);
        const QImage late = take("picture.time_stamp=true", 2);
        QVERIFY(early != late);
        QCOMPARE(early.copy(0, 40, 200, 160), white.copy(0, 40, 200, 160));
    }

    void aSolidIsOpaqueOnAClearBackground()
    {
        const TankShot shot(
            R"("grid.cell_size": 0.1, "picture.background": "clear")",
            R"("obstacles": [{"shape": "sphere", "center": [0.5, 0.5, 0.5], "radius": 0.2}])");
        QCOMPARE(shot.at({0.5, 0.5, 0.5}).alpha(), 255);
        QCOMPARE(shot.at({0.5, 0.8, 0.5}).alpha(), 0);
    }

    void theScaleBarAndTheRulerAreAsLongAsTheySay()
    {
        TankShot shot(R"("grid.cell_size": 0.1, "picture.scale_bar": true, "ruler.shown": true,
                         "ruler.from": [0.1, 0.2, 0.5], "ruler.to": [0.4, 0.6, 0.5])",
                      "");
        for (const double zoom : {1.0, 3.0}) {
            shot.draw({QString("camera.zoom=%1").arg(zoom)});
            const gpu::Annotations& notes = shot.picture.annotations();
            const double metres = notes.barText.section(' ', 0, 0).toDouble();
            QCOMPARE(metres, zoom == 1 ? 0.2 : 0.05);
            COMPARE_RELATIVE(notes.barLength * kShotSide, metres * zoom * pixelsInMetre(), 1e-4);
            QCOMPARE(notes.rulerText, "0.5 m");
            COMPARE_RELATIVE(notes.ruler.length() * kShotSide, 0.5 * zoom * pixelsInMetre(), 1e-4);
        }
    }
};

MENISCUS_GPU_TEST(PictureLookTest)
#include "picture_look_test.moc"
