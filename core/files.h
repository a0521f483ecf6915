// Reading and writing whole files, with errors that a user can act on.
#pragma once

#include <QSaveFile>

namespace meniscus {

/// Refuses a file of more than `maxBytes` without reading it all.
QByteArray readFile(const QString& path, qint64 maxBytes);

/// As readFile(), but it refuses a pipe or a device, which could block for ever.
QByteArray readPlainFile(const QString& path, qint64 maxBytes);

/// Is written in pieces, and replaces the file in one step, so that a failure leaves the old one whole.
class NewFile
{
public:
    explicit NewFile(const QString& path);

    void add(QByteArrayView bytes);
    void commit();

private:
    QSaveFile m_file;
};

/// A NewFile of one piece.
void writeFile(const QString& path, const QByteArray& bytes);

/// The copy appears whole, and can be written to even if the source can't.
void copyFile(const QString& source, const QString& path);

/// Makes the folder unless it is there. The one around it must exist.
void makeFolder(const QString& path);

/// The SHA-1 of the content, in hexadecimal.
QString digestOfFile(const QString& path);

/// Why the write that has just been made to this file failed.
QString writeFailureOf(const QFileDevice& file);

[[noreturn]] void failToRead(const QString& path, const QString& reason);

/// Throws the error for a write that failed, with the remedy for its cause.
[[noreturn]] void failToWrite(const QString& path, const QString& reason);

/// A shell leaves the tilde in --out=~/runs, and a folder called ~ is a danger to whoever removes it.
QString withHome(const QString& path);

} // namespace meniscus
