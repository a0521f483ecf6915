// The measurements that lie over each metric, remembered between starts.
#pragma once

#include "core/profile/overlay.h"

#include <map>
#include <optional>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// The settings hold each file's path, columns, scales and shifts. The file is read when it is first shown.
class OverlayStore
{
public:
    explicit OverlayStore(Lab& lab) : m_lab(lab) {}

    /// One whose file has gone, or has lost the columns, is forgotten with a warning.
    const std::optional<Overlay>& find(const QString& metric) const;
    void set(const QString& metric, const std::optional<Overlay>& overlay);

private:
    Lab& m_lab;
    mutable std::map<QString, std::optional<Overlay>> m_known;
};

} // namespace meniscus::ui
