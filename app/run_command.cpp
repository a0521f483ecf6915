#include "app/chosen_preset.h"
#include "app/commands.h"
#include "app/headless_run.h"

namespace meniscus::app {

ExitCode runCommand(const Arguments& arguments)
{
    const ChosenPreset chosen(arguments);
    const auto earlierRun = arguments.force ? RunFolder::EarlierRun::Replace : RunFolder::EarlierRun::Refuse;
    RunFolder::check(arguments.out, chosen.preset(), earlierRun);
    return runHeadless(chosen, {.device = arguments.device,
                                .length = arguments.length,
                                .folder = [&] { return arguments.out; },
                                .earlierRun = earlierRun,
                                .exports = arguments.exports});
}

} // namespace meniscus::app
