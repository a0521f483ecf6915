// How the program ends, for the commands and for all that starts one.
#pragma once

namespace meniscus {

enum class ExitCode { Done = 0, BadInput = 2, RunFailed = 3, Interrupted = 130 };

} // namespace meniscus
