// What a run writes beside its tables: its series of files, its video and its picture.
#pragma once

#include "core/export/export_kinds.h"

#include <QSize>

#include <nlohmann/json_fwd.hpp>

#include <optional>

namespace meniscus {

struct ExportOptions
{
    static constexpr QSize kUsualSize{1920, 1080};

    QList<const ExportKind*> kinds{};
    double everySeconds = 1.0 / 30;
    QSize size = kUsualSize; ///< of the frames and the final picture
    bool video = false;
    bool picture = true;

    /// With the frames that a video needs.
    QList<const ExportKind*> allKinds() const;

    /// The options of `run` that ask for just this, whatever an earlier run did.
    QStringList arguments() const;
};

nlohmann::ordered_json exportsToJson(const ExportOptions& options);

/// Nothing if the record has none.
std::optional<ExportOptions> exportsInJson(const nlohmann::ordered_json& json);

/// As far as a folder's files show them, for a run whose record doesn't.
ExportOptions exportsSeenIn(const QString& folder);

} // namespace meniscus
