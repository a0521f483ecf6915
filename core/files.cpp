#include "core/files.h"

#include "core/error.h"
#include "core/text.h"

#include <QCryptographicHash>
#include <QFile>
#include <QSaveFile>

namespace meniscus {

QByteArray readFile(const QString& path, qint64 maxBytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(path, file.errorString());
    // In pieces, as a pipe has no size and a file may be growing.
    constexpr qint64 kPieceBytes = 1 << 16;
    QByteArray bytes;
    bool isTooLarge = file.size() > maxBytes;
    bytes.reserve(isTooLarge ? 0 : file.size());
    for (QByteArray piece; !isTooLarge && !(piece = file.read(kPieceBytes)).isEmpty();)
        isTooLarge = bytes.append(piece).size() > maxBytes;
    if (file.error() != QFile::NoError)
        failToRead(path, file.errorString());
    if (isTooLarge)
        throw badInput(
            QString(
                "%1: is larger than the limit of %2. Check that it is the right file, or make it smaller.")
                .arg(path, byteSize(double(maxBytes))));
    return bytes;
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        failToWrite(path, file.errorString());
}

QString digestOfFile(const QString& path)
{
    QFile file(path);
    QCryptographicHash digest(QCryptographicHash::Sha1);
    if (!file.open(QIODevice::ReadOnly) || !digest.addData(&file))
        failToRead(path, file.errorString());
    return digest.result().toHex();
}

void failToRead(const QString& path, const QString& reason)
{
    throw badInput(QString("%1: can't be read (%2). Check the path and its permissions.").arg(path, reason));
}

void failToWrite(const QString& path, const QString& reason)
{
    throw runFailed(
        QString("%1: can't be written (%2). Free some space, or choose another folder.").arg(path, reason));
}

} // namespace meniscus
