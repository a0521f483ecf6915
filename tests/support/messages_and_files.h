// Checks on messages and files, which many tests share.
#pragma once

#include "core/error.h"
#include "core/files.h"

#include <QDir>
#include <QTest>

namespace meniscus::test {

/// The message with which `action` refuses its input, or else a description of what it did instead.
template <typename Action>
QString refusalOf(const Action& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.kind() == Error::Kind::BadInput ? error.message() : "(failed as a run)";
    }
    return "(accepted)";
}

inline QByteArray contentOf(const QString& path)
{
    return readFile(path, 100'000'000);
}

/// Sorted, and with the hidden ones.
inline QStringList namesIn(const QString& folder)
{
    return QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden, QDir::Name);
}

} // namespace meniscus::test

/// Shows the whole text if the part is missing from it.
#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString wholeText = QString() + (text);                                                        \
        QVERIFY2(wholeText.contains(part), qPrintable(QString(part) + " is not in: " + wholeText));          \
    } while (false)
