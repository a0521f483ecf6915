// The series of numbered files that can be exported, and where they go in a folder.
#pragma once

#include <QStringList>

#include <span>

namespace meniscus {

struct ExportKind
{
    const char* name; ///< in --export, and of its folder
    const char* stem;
    const char* suffix;

    /// "frames/frame_00012.png"
    QString fileName(qint64 number) const;
    /// The same for any number, as printf would fill it in.
    QString filePattern() const;
};

inline constexpr ExportKind kFrameExport{"frames", "frame", "png"};
inline constexpr ExportKind kSurfaceExport{"surface", "surface", "ply"};

/// Gives the step and the time of each number.
inline constexpr auto kExportTable = "exports.csv";
inline constexpr auto kExportVideo = "frames.mp4";

std::span<const ExportKind* const> exportKinds();

/// Throws, saying what there is, if no kind has this name.
const ExportKind& exportKindNamed(const QString& name);

/// What exports have left in a folder, as paths within it. The user's own files are never among them.
QStringList exportedFiles(const QString& folder);

/// Removes exportedFiles(), and the folders which that empties.
void removeExports(const QString& folder);

} // namespace meniscus
