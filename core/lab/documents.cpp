#include "core/lab/documents.h"

#include "core/preset/preset_file.h"

namespace meniscus {

QStringList editLabels(const Preset& before, const Preset& after)
{
    QStringList labels;
    for (const Knob* knob : differingKnobs(before, after))
        if (knob->effect != Knob::Effect::Camera)
            labels.append(knob->label);
    if (before.scene != after.scene)
        labels.append("Scene");
    return labels;
}

bool Document::followFile(const QString& from, const QString& to, const Preset& renamed)
{
    if (source != from)
        return false;
    source = to;
    preset.name = saved.name = renamed.name;
    preset.description = saved.description = renamed.description;
    return true;
}

Documents::Documents(SimulationTypes types, const Preset& start) : m_types(std::move(types))
{
    put({start, start, {}});
}

const Document* Documents::of(const SimulationType& type) const
{
    const auto found = m_documents.find(&type);
    return found == m_documents.end() ? nullptr : &found->second;
}

Document Documents::toOpen(const SimulationType& type) const
{
    if (const Document* used = of(type))
        return *used;
    const Preset preset = type.defaultPreset.isEmpty() ? defaultPreset(type) : read(type.defaultPreset);
    return {preset, preset, {}};
}

Preset Documents::read(const QString& nameOrPath) const
{
    Preset preset = loadPreset(nameOrPath, m_types);
    if (m_tailor && (builtInPresetNames().contains(nameOrPath) || nameOrPath.startsWith(":/new/")))
        m_tailor(preset);
    return preset;
}

Document Documents::withKnobs(const Values& values) const
{
    Document changed = current();
    for (const auto& [key, value] : values.asKeyValueRange())
        changed.preset.knobs[key] = findKnob(changed.preset.type->knobs, key).checked(value);
    return changed;
}

Document Documents::withScene(const Scene& scene, const Values& values) const
{
    Document changed = withKnobs(values);
    changed.preset.scene = scene;
    changed.preset.scene.removeIf([](Scene::iterator list) { return list->isEmpty(); });
    return changed;
}

void Documents::put(const Document& document)
{
    m_current = &(m_documents[document.preset.type] = document);
}

void Documents::save(const QString& path, const QString& name, const QString& description)
{
    Preset named = current().preset;
    named.name = name;
    named.description = description;
    savePreset(named, path);
    put({named, named, path});
}

bool Documents::followFile(const QString& from, const QString& to, const Preset& preset)
{
    bool isOpen = false;
    for (auto& [type, document] : m_documents)
        isOpen |= document.followFile(from, to, preset);
    return isOpen;
}

} // namespace meniscus
