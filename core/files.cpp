#include "core/files.h"

#include "core/error.h"
#include "core/text.h"

#include <QCryptographicHash>
#include <QDir>

#include <cerrno>

namespace meniscus {
namespace {

constexpr qint64 kPieceBytes = 1 << 16;

} // namespace

QByteArray readFile(const QString& path, qint64 maxBytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(path, file.errorString());
    // In pieces, as a pipe has no size and a file may be growing.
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
                .arg(path, dataSize(double(maxBytes), 0)));
    return bytes;
}

QByteArray readPlainFile(const QString& path, qint64 maxBytes)
{
    const QFileInfo file(path);
    if (file.exists() && !file.isFile())
        throw badInput(path + ": is not a plain file. Copy the folder again.");
    return readFile(path, maxBytes);
}

NewFile::NewFile(const QString& path) : m_file(path)
{
    // With a buffer, a write would fail only later, when its cause is no longer known.
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        failToWrite(path, m_file.errorString());
}

void NewFile::add(QByteArrayView bytes)
{
    if (m_file.write(bytes.data(), bytes.size()) != bytes.size())
        failToWrite(m_file.fileName(), writeFailureOf(m_file));
}

void NewFile::commit()
{
    if (!m_file.commit())
        failToWrite(m_file.fileName(), m_file.errorString());
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    NewFile file(path);
    file.add(bytes);
    file.commit();
}

void copyFile(const QString& source, const QString& path)
{
    QFile original(source);
    if (!original.open(QIODevice::ReadOnly))
        failToRead(source, original.errorString());
    NewFile copy(path);
    for (QByteArray piece; !(piece = original.read(kPieceBytes)).isEmpty();)
        copy.add(piece);
    if (original.error() != QFile::NoError)
        failToRead(source, original.errorString());
    copy.commit();
}

void makeFolder(const QString& path)
{
    if (!QFileInfo(path).isDir() && !QDir().mkdir(path))
        failToWrite(path, qt_error_string(errno));
}

QString writeFailureOf(const QFileDevice& file)
{
    // Qt sets no error for a write that is cut short.
    return file.error() == QFile::NoError ? qt_error_string(errno) : file.errorString();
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
    if (const QString folder = QFileInfo(path).path(); !QFileInfo::exists(folder))
        throw runFailed(QString("%1: can't be written, as there is no folder %2. If it was moved, renamed or "
                                "removed, give its present place.")
                            .arg(path, folder));
    const auto isBecause = [&](int code) { return reason.contains(qt_error_string(code)); };
    const char* remedy = isBecause(ENOSPC) || isBecause(EDQUOT) ? "Free some space"
                         : isBecause(EFBIG)                     ? "Raise the limit on a file's size"
                                                                : "Check the path and its permissions";
    throw runFailed(
        QString("%1: can't be written (%2). %3, or choose another folder.").arg(path, reason, remedy));
}

QString withHome(const QString& path)
{
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.sliced(1) : path;
}

} // namespace meniscus
