// Says what follows from an item's fields. A large mesh takes a while, so that is worked out on another
// thread.
#pragma once

#include "core/model/scene_editor.h"

#include <QLabel>

namespace meniscus::ui {

/// It is hidden while it has nothing to say.
class SummaryLabel : public QLabel
{
public:
    SummaryLabel();

    /// The text before stays until the new one is known.
    void summarize(const Preset& preset, const ItemRef& ref);

private:
    struct Question
    {
        Preset preset;
        ItemRef ref;

        bool operator==(const Question&) const = default;
    };

    void ask();

    Question m_latest;
    bool m_isWaiting = false;
};

} // namespace meniscus::ui
