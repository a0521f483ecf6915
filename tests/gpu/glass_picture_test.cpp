// The glass's pixels against the formulas, and the user's own images.
#include "core/error.h"
#include "core/files.h"
#include "core/preset/preset_file.h"
#include "gpu/glass/backdrop.h"
#include "gpu/glass/glass_module.h"
#include "gpu/glass/glass_renderer.h"
#include "gpu/picture.h"
#include "gpu/user_image.h"
#include "tests/support/checks.h"
#include "tests/support/test_device.h"

#include <QTemporaryDir>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

using namespace meniscus;
using namespace meniscus::glass;

namespace {

Preset lookOf(const Values& knobs, const QString& name = "glass")
{
    Preset preset = loadPreset(name, {&glassType()});
    preset.knobs.insert(knobs);
    return preset;
}

struct GlassRig
{
    GlassRig(const Preset& preset, QSize size) : glass(preset), picture(test::device(), size)
    {
        PassCosts costs;
        for (int step = 0; step < 200; ++step)
            glass.step(costs);
    }

    QImage draw(const Preset& preset, const gpu::View& view = {})
    {
        picture.draw(renderer, preset, view);
        return picture.image();
    }

    GlassSimulation glass;
    GlassRenderer renderer{test::device(), glass};
    gpu::Picture picture;
};

glm::dvec3 colorAt(const QImage& image, int x, int y)
{
    const QRgb rgb = image.pixel(std::clamp(x, 0, image.width() - 1), std::clamp(y, 0, image.height() - 1));
    return {qRed(rgb), qGreen(rgb), qBlue(rgb)};
}

glm::dvec3 sampled(const QImage& image, glm::dvec2 uv)
{
    const glm::dvec2 place = uv * glm::dvec2(image.width(), image.height()) - 0.5;
    const glm::ivec2 low(glm::floor(place));
    const glm::dvec2 share = glm::fract(place);
    const auto row = [&](int y) {
        return glm::mix(colorAt(image, low.x, y), colorAt(image, low.x + 1, y), share.x);
    };
    return glm::mix(row(low.y), row(low.y + 1), share.y);
}

double levelsApart(glm::dvec3 a, glm::dvec3 b)
{
    return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
}

/// The field at a point, and what the default lens shows there, from every blob in double precision.
std::pair<double, glm::dvec3> byFormula(const std::vector<Blob>& blobs, const QImage& backdrop, glm::dvec2 uv)
{
    double field = 0;
    double weight = 0;
    glm::dvec2 pull(0);
    for (const Blob& blob : blobs) {
        const double x = blob.center.x - uv.x * 16 / 9;
        const double y = blob.center.y - uv.y;
        const double w = std::pow(blob.radiusSquared / (x * x + y * y + blob.radiusSquared), 2);
        field += blob.radiusSquared / (x * x + y * y + 1e-5);
        weight += w;
        pull += w * glm::dvec2(x, y);
    }
    const glm::dvec2 lens = pull / (weight + 0.001);
    const double mask = 1 - std::pow(std::max(1 - (1 - 1 / std::sqrt(field)) / 0.35, 0.0), 2);
    uv += glm::normalize(lens) * 0.035 * std::atan(6 * glm::length(lens)) * mask;
    const glm::dvec2 fringe = glm::normalize(lens) * 0.0018 / field;
    return {field,
            {sampled(backdrop, uv + fringe).x, sampled(backdrop, uv).y, sampled(backdrop, uv - fringe).z}};
}

QString refusalOf(const QString& image)
{
    try {
        glassModule().check(test::device(), lookOf({{"backdrop.image", image}}));
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace

class GlassPictureTest : public QObject
{
    Q_OBJECT

private slots:
    void pixelsFollowTheFieldAndTheLens()
    {
        const QSize size(480, 270);
        const Preset lit = lookOf({{"backdrop.pattern_strength", 0.6}});
        Preset bare = lit;
        for (const char* key : {"tint_amount", "highlight", "fresnel", "shade", "rim"})
            bare.knobs[QString("glass.") + key] = 0.0;
        GlassRig rig(bare, size);
        const QImage lens = rig.draw(bare);
        const QImage whole = rig.draw(lit);
        const QImage backdrop = paintBackdrop(artworkKnobs().read(bare.knobs), {}, size, true);
        const std::vector<Blob> blobs = blobsOf(rig.glass.droplets(), opticsKnobs().read(bare.knobs), 1);

        int outside = 0;
        int bent = 0;
        for (int y = 0; y < size.height(); y += 3) {
            for (int x = 0; x < size.width(); x += 3) {
                const auto [field, color] =
                    byFormula(blobs, backdrop, {(x + 0.5) / size.width(), (y + 0.5) / size.height()});
                // Between the two lies the antialiased edge.
                if (field < 0.85) {
                    QCOMPARE(whole.pixel(x, y), backdrop.pixel(x, y));
                    ++outside;
                } else if (field > 1.2) {
                    COMPARE_WITHIN(levelsApart(colorAt(lens, x, y), color), 0, 4);
                    bent += levelsApart(colorAt(backdrop, x, y), color) > 20;
                }
            }
        }
        QCOMPARE_GT(outside, 5000);
        QCOMPARE_GT(bent, 200);
    }

    void tilesMatchTheFullSum_data()
    {
        QTest::addColumn<Values>("knobs");
        QTest::newRow("default") << Values();
        QTest::newRow("1000") << Values{{"droplets.count", 1000.0},
                                        {"droplets.max", 1000.0},
                                        {"droplets.coverage", 0.05},
                                        {"droplets.split_speed", 0.02}};
    }

    void tilesMatchTheFullSum()
    {
        QFETCH(Values, knobs);
        Preset preset = lookOf(knobs);
        GlassRig rig(preset, {960, 540});
        const QImage tiled = rig.draw(preset);
        preset.knobs["field.exact"] = true;
        const QImage exact = rig.draw(preset);

        // The full sum knows no tiles, so a bound on every pixel rules out seams too.
        double worst = 0;
        for (int y = 0; y < exact.height(); ++y) {
            for (int x = 0; x < exact.width(); ++x) {
                if (tiled.pixel(x, y) == exact.pixel(x, y))
                    continue;
                worst = std::max(worst, levelsApart(colorAt(tiled, x, y), colorAt(exact, x, y)));
            }
        }
        qInfo("At worst %g of 255 levels apart", worst);
        QVERIFY(tiled != exact);
        QCOMPARE_LE(worst, 3);
    }

    void anyTargetShowsTheWholePictureInBothThemes()
    {
        for (const QString& name : builtInPresetNames().filter("glass")) {
            const Preset preset = lookOf({}, name);
            GlassRig rig(preset, {301, 400});
            const QRectF rect = rig.renderer.pictureRect({301, 400}, preset);
            QVERIFY(QRectF(0, 0, 301, 400).contains(rect));
            COMPARE_RELATIVE(rect.width() / rect.height(), 16.0 / 9, 0.01);
            const QPoint inside = rect.topLeft().toPoint() + QPoint(6, 6);
            const QImage dark = rig.draw(preset);
            const QImage light = rig.draw(preset, {.dark = false});
            QVERIFY(qGray(dark.pixel(0, 0)) < 50 && qGray(light.pixel(0, 0)) > 200);
            QVERIFY(dark.pixel(inside) != dark.pixel(0, 0));
            QVERIFY(dark.copy(rect.toRect().adjusted(6, 6, -6, -6)) !=
                    light.copy(rect.toRect().adjusted(6, 6, -6, -6)));
        }
    }

    void aGlowCoversAnyGroundAlike()
    {
        // So it lets the same share of each ground through, which a clear picture relies on.
        const Preset preset = lookOf({});
        GlassRig rig(preset, {320, 180});
        const auto redOver = [&](int grey) {
            return qRed(rig.draw(preset, {.dark = false, .ground = QColor(grey, grey, grey)}).pixel(32, 18));
        };
        COMPARE_WITHIN(redOver(128), (redOver(0) + redOver(255)) / 2.0, 2);
    }

    void anImageFillsTheBackdropAndOutlivesItsFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("flag.png");
        QImage flag(64, 64, QImage::Format_RGB32);
        flag.fill(Qt::red);
        std::fill_n(reinterpret_cast<QRgb*>(flag.scanLine(32)), 64 * 32, qRgb(0, 0, 255));
        QVERIFY(flag.save(path));
        QCOMPARE(refusalOf(path), "");
        QCOMPARE(gpu::loadUserImage(path).cacheKey(), gpu::loadUserImage(path).cacheKey());

        const Preset preset =
            lookOf({{"backdrop.image", path}, {"headline.text", ""}, {"droplets.coverage", 0.001}});
        GlassRig rig(preset, {320, 180});
        const QImage shown = rig.draw(preset);
        QCOMPARE(shown.pixel(0, 0), qRgb(255, 0, 0));
        QCOMPARE(shown.pixel(319, 179), qRgb(0, 0, 255));
        QVERIFY(QFile::remove(path));
        QCOMPARE(rig.draw(preset, {.dark = false}), shown);
    }

    void aBadImageIsRefusedByName()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("photo.png");
        QVERIFY(refusalOf(path).startsWith("backdrop.image: " + path + " does not exist"));
        QVERIFY(refusalOf(folder.path()).contains("is not a file"));
        writeFile(path, "no picture");
        QVERIFY(refusalOf(path).contains("can't be read as an image"));
        writeFile(path, "P6 30000 30000 255\n");
        QVERIFY(refusalOf(path).contains("30000×30000 pixels"));
    }
};

MENISCUS_GPU_TEST(GlassPictureTest)
#include "glass_picture_test.moc"
