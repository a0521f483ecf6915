// The preset of each kind of simulation, with its edits and what is unsaved. It needs no device.
#pragma once

#include "core/model/simulation_type.h"

#include <map>

namespace meniscus {

/// The names of the knobs that differ, without the camera's, and "Scene" if that does.
QStringList editLabels(const Preset& before, const Preset& after);

/// All that loading a preset replaces. Its preset has no type if there was nothing to replace.
struct Document
{
    Preset preset;
    Preset saved;   ///< as it was opened or last saved
    QString source; ///< the file that it came from or went to; empty if there is none

    /// Whether there are edits to lose. Moving the camera is none.
    bool isModified() const { return !editLabels(saved, preset).isEmpty(); }
    /// Whether they differ only by edits.
    bool isOfSamePreset(const Document& other) const
    {
        return saved == other.saved && source == other.source;
    }
    /// As Documents::followFile().
    bool followFile(const QString& from, const QString& to, const Preset& renamed);
    bool operator==(const Document&) const = default;
};

/// Whatever throws has changed nothing.
class Documents
{
public:
    Documents(SimulationTypes types, const Preset& start);

    const SimulationTypes& types() const { return m_types; }
    const Document& current() const { return *m_current; }
    /// Null for a kind that has not been used yet.
    const Document* of(const SimulationType& type) const;
    /// That one, or else the kind's default preset.
    Document toOpen(const SimulationType& type) const;

    /// Fits built-in presets to this desktop and this device as they are opened. What it changes is no edit.
    void setTailor(std::function<void(Preset&)> tailor) { m_tailor = std::move(tailor); }
    /// Reads a file, or a built-in preset as it is tailored.
    Preset read(const QString& nameOrPath) const;

    /// The current document with these edits.
    Document withKnobs(const Values& values) const;
    Document withScene(const Scene& scene, const Values& values) const;

    /// Replaces the document of its kind, and makes that kind current.
    void put(const Document& document);
    /// Writes the current preset under this name and description.
    void save(const QString& path, const QString& name, const QString& description);
    /// Follows a preset's file to a new path, name and description, and keeps the edits. `to` may be empty.
    /// Returns whether any document came from that file.
    bool followFile(const QString& from, const QString& to, const Preset& preset);

private:
    SimulationTypes m_types;
    std::map<const SimulationType*, Document> m_documents;
    Document* m_current = nullptr;
    std::function<void(Preset&)> m_tailor;
};

} // namespace meniscus
