#include "app/arguments.h"
#include "app/console.h"
#include "app/interruption.h"
#include "core/error.h"

using namespace meniscus;
using namespace meniscus::app;

int main(int argc, char** argv)
{
    prepareStreams();
    exitOnInterruption();
    followParentIfAsked();
    hideQtMessages();
    try {
        const Arguments arguments = parseArguments(argc, argv);
        return int(arguments.command ? arguments.command(arguments) : ExitCode::Done);
    } catch (const Error& error) {
        printError(error.message());
        return int(error.kind() == Error::Kind::BadInput ? ExitCode::BadInput : ExitCode::RunFailed);
    } catch (const std::exception& exception) {
        printError(describe(exception));
        return int(ExitCode::RunFailed);
    }
}
