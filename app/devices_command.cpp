#include "app/application.h"
#include "app/commands.h"
#include "app/console.h"
#include "core/preset/json.h"

namespace meniscus::app {

ExitCode devicesCommand(const Arguments& arguments)
{
    const Application application(Application::Mode::Headless);
    const gpu::Platform& platform = application.platform();
    if (arguments.json && platform.adapters().empty())
        printResult(formatJson(Json::array())); // a script gets its list, and then the error
    const int best = platform.choose({}).index;

    Json list = Json::array();
    QList<QStringList> table{{"N", "Device", "Back end", "Kind"}};
    for (const gpu::Adapter& adapter : platform.adapters()) {
        list.push_back({{"index", adapter.index},
                        {"name", toJson(adapter.name)},
                        {"uuid", toJson(adapter.uuid)},
                        {"backend", toJson(adapter.backend)},
                        {"software", adapter.software},
                        {"default", adapter.index == best}});
        const QString kind = adapter.software ? "software" : "hardware";
        table.append({QString::number(adapter.index), adapter.name, adapter.backend,
                      adapter.index == best ? kind + ", the default" : kind});
    }
    printResult(arguments.json ? formatJson(list) : formatTable(table));
    return ExitCode::Done;
}

} // namespace meniscus::app
