// An invisible pointer that stirs the grid on a slow loop while the real one is quiet.
#pragma once

#include "core/model/pointer.h"
#include "core/springs/springs_settings.h"

namespace meniscus::springs {

class Ghost
{
public:
    /// The seed chooses where on its loop it starts.
    explicit Ghost(unsigned seed);

    /// Call it once in each tick. `disturbed` says that the real pointer has entered, moved or clicked.
    Stroke nextStroke(const Settings& settings, bool disturbed);

    /// From 0 to 1. It fades in, so that it arrives without a splash.
    double presence() const { return m_presence; }

    void save(QDataStream& stream) const;
    void restore(QDataStream& stream);

private:
    double m_turns;
    double m_quietSeconds = std::numeric_limits<double>::infinity();
    double m_presence = 0;
};

} // namespace meniscus::springs
