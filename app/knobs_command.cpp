#include "app/commands.h"
#include "app/console.h"
#include "app/simulations.h"
#include "core/preset/json.h"

namespace meniscus::app {
namespace {

bool restarts(const Knob& knob)
{
    return knob.effect == Knob::Effect::Restart;
}

QString asJson(const SimulationType& type)
{
    Json list = Json::array();
    for (const Knob& knob : type.knobs) {
        Json entry{{"key", toJson(knob.key)},
                   {"type", toJson(knob.typeName())},
                   {"default", toJson(knob.defaultValue)},
                   {"min", knob.isNumeric() ? toJson(knob.min) : Json()},
                   {"max", knob.isNumeric() ? toJson(knob.max) : Json()},
                   {"unit", toJson(knob.unit)},
                   {"help", toJson(knob.help)},
                   {"restarts", restarts(knob)},
                   {"label", toJson(knob.label)},
                   {"group", toJson(knob.group)}};
        for (const QString& choice : knob.choices)
            entry["choices"].push_back(toJson(choice));
        list.push_back(entry);
    }
    return formatJson(list);
}

QString asText(const SimulationType& type)
{
    QString text;
    QString group;
    for (const Knob& knob : type.knobs) {
        if (std::exchange(group, knob.group) != knob.group)
            text += '\n' + group + '\n';
        text += QString("  %1=%2\n      %3\n      Takes %4.%5\n")
                    .arg(knob.key, toReadableText(knob.defaultValue), knob.help, knob.expectation(),
                         restarts(knob) ? " Restarts the simulation." : "");
    }
    return text.trimmed();
}

QString markdownRow(QStringList cells)
{
    return "| " + cells.replaceInStrings("|", "\\|").replaceInStrings("\n", " ").join(" | ") + " |\n";
}

QString asMarkdown(const SimulationType& type)
{
    QString text = QString("## %1 (`%2`)\n").arg(type.label, type.key);
    QString group;
    for (const Knob& knob : type.knobs) {
        if (std::exchange(group, knob.group) != knob.group)
            text += "\n### " + group + "\n\n" +
                    markdownRow({"Key", "Default", "Takes", "Restarts", "Meaning"}) +
                    markdownRow(QStringList(5, "---"));
        const QString initial = toReadableText(knob.defaultValue);
        text += markdownRow({'`' + knob.key + '`', initial.isEmpty() ? "none" : '`' + initial + '`',
                             knob.expectation(), restarts(knob) ? "yes" : "no", knob.help});
    }
    return text;
}

} // namespace

ExitCode knobsCommand(const Arguments& arguments)
{
    const SimulationType& type = findType(gpu::typesOf(simulations()), arguments.simulation);
    printResult(arguments.json ? asJson(type) : arguments.markdown ? asMarkdown(type) : asText(type));
    return ExitCode::Done;
}

} // namespace meniscus::app
