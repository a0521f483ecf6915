#include "app/chosen_preset.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/headless_run.h"

namespace meniscus::app {

ExitCode runCommand(const Arguments& arguments)
{
    const ChosenPreset chosen(arguments);
    const bool resumes = arguments.earlierRun == RunFolder::EarlierRun::Continue;
    const std::optional<RunContents> earlier = resumes ? RunFolder::contentsOf(arguments.out) : std::nullopt;
    const ExportOptions exports = arguments.exports.over(earlier ? earlier->exports : std::nullopt);
    RunFolder::check(arguments.out, chosen.preset(), arguments.earlierRun, exports);
    if (earlier && !exports.allKinds().isEmpty() && !arguments.exports.everySeconds &&
        !readRunRecord(arguments.out).value_or(RunRecord()).contents.exports)
        printNote(QString("The earlier run did not record its --every, so %1 s is assumed.")
                      .arg(exports.everySeconds));
    return runHeadless(chosen, {.device = arguments.device,
                                .length = arguments.length,
                                .folder = [&] { return arguments.out; },
                                .earlierRun = arguments.earlierRun,
                                .exports = exports,
                                .checkpointEvery = arguments.checkpointEvery,
                                .from = arguments.from.value_or(earlier ? earlier->from.value_or(0) : 0)});
}

} // namespace meniscus::app
