#include "app/chosen_preset.h"

#include "app/console.h"
#include "app/simulations.h"
#include "core/error.h"
#include "core/preset/preset_file.h"

namespace meniscus::app {
namespace {

QString nameOrPath(const Arguments& arguments)
{
    return arguments.preset.value_or(simulations().front().type->defaultPreset);
}

} // namespace

Preset loadNamedPreset(const QString& nameOrPath)
{
    if (builtInPresetNames().contains(nameOrPath) && QFileInfo(nameOrPath).isFile())
        printWarning(
            QString("\"%1\" is taken as the built-in preset, and not as the file of that name in this "
                    "folder. For the file, write ./%1.")
                .arg(nameOrPath));
    return loadPreset(nameOrPath, gpu::typesOf(simulations()));
}

ChosenPreset::ChosenPreset(const Arguments& arguments)
    : ChosenPreset(loadNamedPreset(nameOrPath(arguments)), nameOrPath(arguments), arguments.assignments)
{
}

ChosenPreset::ChosenPreset(Preset preset, QString source, const QStringList& assignments)
    : m_preset(std::move(preset)), m_source(std::move(source))
{
    for (const QString& assignment : assignments)
        applyAssignment(m_preset, assignment);
    if (m_source == kPipedPreset)
        m_source = "the preset";
    if (!assignments.isEmpty())
        m_source += " with --set";
    within(m_source, [&] { m_preset.type->check(m_preset); });
}

void ChosenPreset::checkOn(const gpu::DeviceFactory& factory) const
{
    within(m_source, [&] { factory.check(m_preset); });
}

} // namespace meniscus::app
