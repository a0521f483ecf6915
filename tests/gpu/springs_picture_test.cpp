#include "core/error.h"
#include "gpu/picture.h"
#include "gpu/springs/springs_module.h"
#include "gpu/springs/springs_renderer.h"
#include "gpu/springs/tile_art.h"
#include "tests/support/checks.h"
#include "tests/support/test_device.h"

#include <QPainter>
#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::springs;

namespace {

/// Four by two tiles, in a picture where they are 76 pixels apart.
struct TileRig
{
    static constexpr QSize kSize{400, 160};

    QImage draw(const Values& knobs, const gpu::View& view = {})
    {
        preset.knobs.insert(knobs);
        picture.draw(renderer, preset, view);
        return picture.image();
    }

    /// `at` is in tiles, from the grid's top left.
    QPoint pixelAt(QPointF at) const
    {
        const QRectF rect = renderer.pictureRect(kSize, preset);
        return (rect.topLeft() + at * rect.width() / 4).toPoint();
    }

    Preset preset = defaultPreset(springsType());
    SpringGrid grid{{4, 2}};
    SpringsRenderer renderer{test::device(), grid};
    gpu::Picture picture{test::device(), kSize};
};

double meanColumnUnlike(const QImage& image, const QColor& ground)
{
    double sum = 0;
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const bool unlike = image.pixelColor(x, y) != ground;
            sum += unlike ? x : 0;
            count += int(unlike);
        }
    }
    return sum / count;
}

} // namespace

class SpringsPictureTest : public QObject
{
    Q_OBJECT

private slots:
    void colourFollowsTheOffsetAndTheTheme()
    {
        TileRig rig;
        rig.grid.displace({3, 0}, {0.05, 0});
        for (const QString theme : {"dark", "light"}) {
            const QImage image = rig.draw(
                {{theme + ".ground", "#102030"}, {theme + ".rest", "#aa0000"}, {theme + ".peak", "#00bb00"}},
                {.dark = theme == "dark"});
            QCOMPARE(image.pixelColor(rig.pixelAt({0.5, 0.5})), QColor(0xaa0000));
            QCOMPARE(image.pixelColor(rig.pixelAt({1, 0.5})), QColor(0x102030));
            QCOMPARE(image.pixelColor(rig.pixelAt({3.7, 0.5})), QColor(0x00bb00));
        }
    }

    void aGridThatFillsThePictureLeavesNoSideBare()
    {
        TileRig rig;
        const Values solid{{"tiles.gap", 0.0}, {"tiles.rounding", 0.0}, {"dark.rest", "#aa0000"}};
        QVERIFY(rig.draw(solid).pixelColor(2, 2) != QColor(0xaa0000));
        const QImage image = rig.draw({{"tiles.fill", true}});
        QCOMPARE(rig.renderer.pictureRect(TileRig::kSize, rig.preset), QRectF(0, -20, 400, 200));
        for (const QPoint corner : {QPoint(2, 2), QPoint(397, 2), QPoint(2, 157), QPoint(397, 157)})
            QCOMPARE(image.pixelColor(corner), QColor(0xaa0000));
    }

    void drawingInterpolatesBetweenTicks()
    {
        TileRig rig;
        rig.grid.stir({.from = {0.4, 0.25}, .to = {0.5, 0.25}, .reach = 1000, .wake = 1});
        rig.grid.move(1);
        const auto middleAt = [&](double phase) {
            return meanColumnUnlike(
                rig.draw({{"dark.ground", "#000000"}, {"tiles.tilt", 0.0}}, {.phase = phase}), Qt::black);
        };
        for (const double phase : {0.0, 0.25, 1.0})
            COMPARE_WITHIN(middleAt(phase), 199.5 + phase * 0.1 * 4 * 76, 1);
    }

    void anImageIsCutIntoPiecesAndAMissingOneIsRefused()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("flag.png");
        QImage flag(80, 80, QImage::Format_RGB32);
        flag.fill(Qt::blue);
        QPainter(&flag).fillRect(0, 0, 40, 40, Qt::red);
        QVERIFY(flag.save(path));

        TileRig rig;
        const QImage image = rig.draw({{"tiles.shape", "image"}, {"tiles.image", path}});
        QCOMPARE(image.pixelColor(rig.pixelAt({1.5, 0.5})), QColor(Qt::red));
        QCOMPARE(image.pixelColor(rig.pixelAt({2.5, 0.5})), QColor(Qt::blue));
        QCOMPARE(image.pixelColor(rig.pixelAt({1.5, 1.5})), QColor(Qt::blue));

        QVERIFY(QFile::remove(path));
        QVERIFY_THROWS_EXCEPTION(Error, springsModule().check(test::device(), rig.preset));
        QCOMPARE(rig.draw({{"tiles.text", "an edit that repaints"}}), image);
        rig.preset.knobs["tiles.shape"] = "squares";
        QVERIFY_THROWS_NO_EXCEPTION(springsModule().check(test::device(), rig.preset));
    }

    void aNarrowMosaicFillsThePicture()
    {
        Preset preset = defaultPreset(springsType());
        preset.knobs.insert({{"tiles.shape", "image"}, {"tiles.fill", true}});
        const SpringGrid grid({1, 2048});
        SpringsRenderer renderer(test::device(), grid);
        gpu::Picture picture(test::device(), {1280, 720});
        QVERIFY_THROWS_NO_EXCEPTION(picture.draw(renderer, preset, {}));
    }

    void lettersRepeatAcrossTheGrid()
    {
        TileRig rig;
        const QImage image = rig.draw({{"tiles.shape", "letters"}, {"tiles.text", "Ae\u0301 "}});
        const auto tile = [&](int x, int y) {
            return image.copy(QRect(rig.pixelAt(QPointF(x, y)), QSize(76, 76)));
        };
        QImage blank = tile(0, 0);
        blank.fill(image.pixel(0, 0));
        QCOMPARE(tile(2, 0), blank);
        QCOMPARE(tile(1, 1), blank);
        QVERIFY(tile(0, 0) != blank && tile(1, 0) != blank && tile(0, 0) != tile(1, 0));
    }

    void accentsAndEmojiStayWhole()
    {
        const QStringList graphemes{"e\u0301", "水", "\U0001F469\u200D\U0001F52C", "\U0001F1EC\U0001F1F7"};
        QCOMPARE(splitGraphemes(graphemes.join("")), graphemes);
    }
};

MENISCUS_GPU_TEST(SpringsPictureTest)
#include "springs_picture_test.moc"
