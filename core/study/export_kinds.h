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
    const char* label;
    const char* collection = nullptr; ///< the file that ParaView opens as a time series, if there is one

    /// "frames/frame_00012.png"
    QString fileName(qint64 number) const;
    /// The same for any number, as printf would fill it in.
    QString filePattern() const;
};

inline constexpr ExportKind kFrameExport{"frames", "frame", "png", "Pictures (PNG)"};
inline constexpr ExportKind kSurfaceExport{"surface", "surface", "ply", "Surface meshes (PLY)"};
inline constexpr ExportKind kParticleExport{"particles", "particles", "vtp", "Particles (VTK)",
                                            "particles.pvd"};
inline constexpr ExportKind kGridExport{"grid", "grid", "vti", "Grid (VTK)", "grid.pvd"};

/// Gives the step and the time of each number.
inline constexpr auto kExportTable = "exports.csv";
inline constexpr auto kExportVideo = "frames.mp4";

std::span<const ExportKind* const> exportKinds();

/// Throws, saying what there is, if no kind has this name.
const ExportKind& exportKindNamed(const QString& name);

/// The files that exports may write at the top of a folder.
QStringList exportTopFiles();

/// What exports have left in a folder, as paths within it. The user's own files are never among them.
QStringList exportedFiles(const QString& folder);

/// Removes exportedFiles(), and the folders which that empties.
void removeExports(const QString& folder);

/// Removes the files from this number on, and the video.
void removeExportsFrom(const QString& folder, qint64 number);

} // namespace meniscus
