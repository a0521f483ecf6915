#include "app/chosen_preset.h"
#include "app/commands.h"
#include "app/headless_run.h"

namespace meniscus::app {

ExitCode runCommand(const Arguments& arguments)
{
    const ChosenPreset chosen(arguments);
    RunFolder::check(arguments.out, chosen.preset(), arguments.earlierRun);
    return runHeadless(chosen, {.device = arguments.device,
                                .length = arguments.length,
                                .folder = [&] { return arguments.out; },
                                .earlierRun = arguments.earlierRun,
                                .exports = arguments.exports,
                                .checkpointEvery = arguments.checkpointEvery});
}

} // namespace meniscus::app
