// A preset's JSON inside a PNG file, as a text chunk that picture viewers pass over.
#pragma once

#include <QByteArray>
#include <QString>

class QIODevice;

namespace meniscus {

/// Goes by the file's content, not its name.
bool isPngFile(const QString& path);

/// The same picture, carrying `json`.
QByteArray pngWithPreset(QByteArray png, const QByteArray& json);

/// Skips the pixels, so the picture may have any size. Throws if it carries no preset, or a damaged one.
QByteArray presetInPng(QIODevice& png, qint64 maxBytes);

} // namespace meniscus
