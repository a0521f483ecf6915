// All that has reached a run from outside. With the preset that the run started from, it repeats the run bit
// for bit.
#pragma once

#include "core/model/stepper.h"

#include <map>

namespace meniscus {

class Journal
{
public:
    /// Of the live knobs and the scene, only what has changed.
    struct Edit
    {
        qint64 steps = 0; ///< that had been taken
        Values knobs{};
        std::optional<Scene> scene{};

        /// Nothing if they differ only in their look.
        static std::optional<Edit> between(const Preset& before, const Preset& after, qint64 steps);
        void applyTo(Preset& preset) const;
        bool operator==(const Edit&) const = default;
    };

    /// These two extend it.
    void add(const Edit& edit) { m_edits.append(edit); }
    void addStep(Moment end, const Pointer& pointer);
    /// Drops all after this moment, and all but so many edits.
    void cut(Moment end, qsizetype edits);

    Moment end() const { return m_end; }
    const QList<Edit>& edits() const { return m_edits; }
    /// For the step that follows so many.
    Pointer pointerAfter(qint64 steps) const;
    /// The step that ends nearest to this time. Past the end, steps go on at their last length.
    qint64 stepAt(double seconds) const;
    double secondsAt(qint64 steps) const;

    /// `start` with all the edits.
    Preset outcomeOf(Preset start) const;
    /// Whether the pointer has done anything.
    bool hasGestures() const;
    /// Whether the other is this one, perhaps with more after it.
    bool isStartOf(const Journal& other) const;

private:
    QList<Edit> m_edits;
    std::map<qint64, Pointer> m_pointers; ///< where it changes, by the steps before
    std::vector<Moment> m_paces;          ///< from each of which the steps have one length
    Moment m_end;
};

/// `look` with the live knobs and the scene of `physics`.
Preset withPhysicsOf(const Preset& physics, Preset look);

} // namespace meniscus
