#include "core/preset/preset_png.h"

#include "core/error.h"
#include "core/text.h"

#include <QFile>
#include <QFileInfo>
#include <QtEndian>

namespace meniscus {
namespace {

using namespace Qt::StringLiterals;

constexpr QByteArrayView kPngSignature = "\x89PNG\r\n\x1a\n";
/// The signature and the chunk IHDR, which must come first.
constexpr qsizetype kPngHeaderBytes = 33;

/// The type of a chunk of UTF-8 text, its keyword, and its fields for no compression and no language.
QByteArray presetChunkStart()
{
    return "iTXtMeniscus preset\0\0\0\0\0"_ba;
}

QByteArray bigEndian(quint32 number)
{
    QByteArray bytes(4, 0);
    qToBigEndian(number, bytes.data());
    return bytes;
}

/// CRC-32, as the PNG specification defines it.
QByteArray chunkChecksum(const QByteArray& chunk)
{
    quint32 crc = ~0U;
    for (const char byte : chunk) {
        crc ^= quint8(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
    }
    return bigEndian(~crc);
}

} // namespace

bool isPngFile(const QString& path)
{
    QFile file(path);
    // What is read from a pipe would be gone.
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           file.read(kPngSignature.size()) == kPngSignature;
}

QByteArray pngWithPreset(QByteArray png, const QByteArray& json)
{
    const QByteArray chunk = presetChunkStart() + json;
    png.insert(kPngHeaderBytes, bigEndian(quint32(chunk.size() - 4)) + chunk + chunkChecksum(chunk));
    return png;
}

QByteArray presetInPng(QIODevice& png, qint64 maxBytes)
{
    const QByteArray start = presetChunkStart();
    for (qint64 next = kPngSignature.size(); next + 8 <= png.size() && png.seek(next);) {
        const QByteArray head = png.read(4 + start.size());
        if (head.size() < 8 || head.sliced(4).startsWith("IEND"))
            break;
        const qint64 typeAndData = qint64(qFromBigEndian<quint32>(head.constData())) + 4;
        next += 4 + typeAndData + 4;
        if (head.sliced(4) != start)
            continue;
        const qint64 jsonBytes = typeAndData - start.size();
        const bool isWhole = jsonBytes >= 0 && next <= png.size();
        if (isWhole && jsonBytes > maxBytes)
            throw badInput(QString("the preset in this picture is larger than the limit of %1. Check that it "
                                   "is the right file.")
                               .arg(byteSize(double(maxBytes))));
        QByteArray json = isWhole ? png.read(jsonBytes) : QByteArray();
        if (!isWhole || png.read(4) != chunkChecksum(start + json))
            throw badInput("the preset in this picture is damaged. Get a new copy of the file.");
        return json;
    }
    throw badInput("this picture carries no preset. Use a PNG as Meniscus wrote it; editors and websites "
                   "often strip the preset out.");
}

} // namespace meniscus
