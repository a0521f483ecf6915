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
    const char* list = nullptr;       ///< of the scene, if it has nothing to write without items there

    /// "frames/frame_00012.png"
    QString fileName(qint64 number) const;
    /// "frames/"
    QString folderName() const { return QString(name) + '/'; }
    /// Those of its files that are in a run's folder, from this number on, as paths within that.
    QStringList filesIn(const QString& folder, qint64 first = 0) const;
};

inline constexpr ExportKind kFrameExport{"frames", "frame", "png", "Pictures (PNG)"};
inline constexpr ExportKind kSurfaceExport{"surface", "surface", "ply", "Surface meshes (PLY)"};
inline constexpr ExportKind kParticleExport{"particles", "particles", "vtp", "Particles (VTK)",
                                            "particles.pvd"};
inline constexpr ExportKind kGridExport{"grid", "grid", "vti", "Grid (VTK)", "grid.pvd"};
inline constexpr ExportKind kBodyExport{"bodies",     "bodies", "vtp", "Bodies and lines (VTK)",
                                        "bodies.pvd", "bodies"};

/// In --export, for none of them.
inline constexpr auto kNoExport = "none";

/// Gives the step and the time of each number.
inline constexpr auto kExportTable = "exports.csv";
inline constexpr auto kExportVideo = "frames.mp4";

std::span<const ExportKind* const> exportKinds();

/// Throws, saying what there is, if no kind has this name.
const ExportKind& exportKindNamed(const QString& name);

/// All that exports may write at the top of a folder. A folder's name ends in a slash.
QStringList exportOutputs();

/// The files that these outputs have in a folder, as paths within it. Of a kind's folder, those are only the
/// numbered ones.
QStringList filesOfOutputs(const QString& folder, const QStringList& outputs);

/// Removes these paths within the folder, and the kinds' folders which that empties.
void removeOutputFiles(const QString& folder, const QStringList& names);

} // namespace meniscus
