// Reading and writing whole files, with errors that a user can act on.
#pragma once

#include <QByteArray>
#include <QString>

namespace meniscus {

/// Refuses a file of more than `maxBytes` without reading it all.
QByteArray readFile(const QString& path, qint64 maxBytes);

/// Replaces the file in one step, so that a failure leaves the old one whole.
void writeFile(const QString& path, const QByteArray& bytes);

/// The SHA-1 of the content, in hexadecimal.
QString digestOfFile(const QString& path);

[[noreturn]] void failToRead(const QString& path, const QString& reason);

/// Throws the error for a write that failed.
[[noreturn]] void failToWrite(const QString& path, const QString& reason);

} // namespace meniscus
