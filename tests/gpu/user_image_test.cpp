// Pictures as cameras and drawing programs save them.
#include "core/error.h"
#include "gpu/user_image.h"
#include "tests/support/messages_and_files.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImageWriter>
#include <QRandomGenerator>

using namespace meniscus;
using namespace meniscus::test;

namespace {

QByteArray encoded(const QImage& image, const char* format)
{
    QBuffer file;
    image.save(&file, format, 95);
    return file.data();
}

/// Every pixel is these bytes.
QImage plainImage(QImage::Format format, const QByteArray& pixel, const QColorSpace& space = {},
                  QSize size = {16, 16})
{
    QImage image(size, format);
    for (int y = 0; y < image.height(); ++y)
        std::ranges::copy(pixel.repeated(image.width()), image.scanLine(y));
    image.setColorSpace(space);
    return image;
}

/// With an Exif segment that holds only the orientation.
QByteArray withOrientation(QByteArray jpeg, char orientation)
{
    return jpeg.insert(
        2, QByteArray::fromHex("ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00") +
               orientation + QByteArray(6, 0));
}

bool isNear(QRgb a, QRgb b)
{
    return std::ranges::all_of(std::array{0, 8, 16, 24}, [&](int shift) {
        return std::abs(int(a >> shift & 255) - int(b >> shift & 255)) <= 3;
    });
}

} // namespace

class UserImageTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    int m_files = 0;

    /// The name is always wrong about the format.
    QImage load(const QByteArray& bytes)
    {
        const QString path = m_folder.filePath(QString("Föto %1@2x.BMP").arg(++m_files));
        writeFile(path, bytes);
        return gpu::loadUserImage(path);
    }

private slots:
    void everyKindOfPixelBecomesSrgb_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QRgb>("premultiplied");
        const auto add = [](const char* name, const char* type, QImage::Format format, const char* pixel,
                            QRgb expected, const QColorSpace& space = {}) {
            QTest::addRow("%s", name)
                << encoded(plainImage(format, QByteArray::fromHex(pixel), space), type) << expected;
            QTest::addRow("%s, to be scaled", name)
                << encoded(plainImage(format, QByteArray::fromHex(pixel), space, {5000, 16}), type)
                << expected;
        };
        add("JPEG", "jpeg", QImage::Format_RGB888, "c08040", 0xffc08040);
        add("grey JPEG", "jpeg", QImage::Format_Grayscale8, "80", 0xff808080);
        add("CMYK JPEG", "jpeg", QImage::Format_CMYK8888, "ff008000", 0xff00ff7f);
        add("grey", "png", QImage::Format_Grayscale8, "80", 0xff808080);
        add("16-bit grey", "png", QImage::Format_Grayscale16, "8080", 0xff808080);
        add("16 bits", "png", QImage::Format_RGBX64, "c0c0 8080 4040 ffff", 0xffc08040);
        add("alpha", "png", QImage::Format_RGBA8888, "c0804080", 0x80604020);
        add("16 bits with alpha", "png", QImage::Format_RGBA64, "c0c0 8080 4040 8080", 0x80604020);

        // sRGB codes half of the light as 0xbc, and a quarter as 0x89.
        const QColorSpace linear(QColorSpace::SRgbLinear);
        const QColorSpace linearGrey(QPointF(0.3127, 0.329), QColorSpace::TransferFunction::Linear);
        add("a profile", "png", QImage::Format_RGB888, "804000", 0xffbc8900, linear);
        add("a JPEG's profile", "jpeg", QImage::Format_RGB888, "80ff40", 0xffbcff89, linear);
        add("a grey profile", "png", QImage::Format_Grayscale8, "80", 0xffbcbcbc, linearGrey);
        add("a 16-bit grey profile", "png", QImage::Format_Grayscale16, "8080", 0xffbcbcbc, linearGrey);
        // By the matrix from Display P3 to sRGB, whose first row is 1.2249, -0.2249, 0.
        add("Display P3", "png", QImage::Format_RGB888, "c08040", 0xffcb7c30, QColorSpace::DisplayP3);

        QImage palette = plainImage(QImage::Format_Indexed8, "\1");
        palette.setColorTable({0xff000000, 0x80c08040});
        QTest::newRow("a palette with alpha") << encoded(palette, "png") << QRgb(0x80604020);
        palette.setColorTable({0xff000000, 0xff804000});
        palette.setColorSpace(linear);
        QTest::newRow("a palette with a profile") << encoded(palette, "png") << QRgb(0xffbc8900);
    }

    void everyKindOfPixelBecomesSrgb()
    {
        QFETCH(QByteArray, file);
        QFETCH(QRgb, premultiplied);
        const QImage image = load(file);
        QCOMPARE(image.format(), QImage::Format_RGBA8888_Premultiplied);
        QVERIFY(image.width() == 16 || image.width() == 4096);
        const uchar* bytes = image.constBits();
        const QRgb found = qRgba(bytes[0], bytes[1], bytes[2], bytes[3]);
        QVERIFY2(isNear(found, premultiplied), QByteArray::number(found, 16));
    }

    void aPngThatIsCutShortIsRefused()
    {
        QImage noise(64, 64, QImage::Format_RGB32);
        QRandomGenerator(1).fillRange(reinterpret_cast<quint32*>(noise.bits()), 64 * 64);
        const QByteArray file = encoded(noise, "png");
        QCOMPARE(load(file + "\xff\xd8 and what a phone appends"), load(file));
        for (int tenths = 1; tenths < 10; ++tenths)
            QVERIFY_THROWS_EXCEPTION(Error, load(file.left(file.size() * tenths / 10)));
    }

    void aPhotoIsTurnedUpright()
    {
        // Where the first stored pixel is to be shown, for Exif's orientations from 1 to 8.
        const std::array<QPoint, 8> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        for (const auto& [stored, shown] :
             {std::pair{QSize(64, 32), QSize(64, 32)}, {QSize(8192, 64), QSize(4096, 32)}}) {
            QImage photo = plainImage(QImage::Format_Grayscale8, QByteArray(1, 0), {}, stored);
            for (int y = 0; y < 16; ++y)
                std::fill_n(photo.scanLine(y), 16, 255);
            for (char orientation = 1; orientation <= 8; ++orientation) {
                const QImage image = load(withOrientation(encoded(photo, "jpeg"), orientation));
                QCOMPARE(image.size(), orientation <= 4 ? shown : shown.transposed());
                const QPoint corner = corners[orientation - 1];
                QVERIFY(
                    isNear(image.pixel(corner.x() * (image.width() - 1), corner.y() * (image.height() - 1)),
                           0xffffffff));
            }
        }
    }
};

QTEST_GUILESS_MAIN(UserImageTest)
#include "user_image_test.moc"
