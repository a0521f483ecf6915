#include "app/commands.h"
#include "app/console.h"
#include "app/simulations.h"
#include "core/preset/json.h"
#include "core/preset/preset_file.h"

namespace meniscus::app {

ExitCode presetsCommand(const Arguments& arguments)
{
    Json list = Json::array();
    QList<QStringList> table{{"Preset", "Simulation", "Description"}};
    for (const QString& name : builtInPresetNames()) {
        const Preset preset = loadPreset(name, gpu::typesOf(simulations()));
        list.push_back({{"name", toJson(name)},
                        {"simulation", toJson(preset.type->key)},
                        {"title", toJson(preset.name)},
                        {"description", toJson(preset.description)}});
        table.append({name, preset.type->key, preset.description});
    }
    printResult(arguments.json ? formatJson(list) : formatTable(table));
    return ExitCode::Done;
}

} // namespace meniscus::app
