// The only file that includes CLI11, which is slow to compile.
#include "app/arguments.h"

#include "app/application.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/display_probe.h"
#include "app/present_probe.h"
#include "app/usage_errors.h"
#include "core/error.h"
#include "core/files.h"
#include "core/version.h"

#include <QDir>

#include <CLI/CLI.hpp>

namespace meniscus::app {
namespace {

constexpr auto kPresetHelp = "A built-in preset's name, a preset file, or - for standard input";
constexpr auto kFooter = R"(Examples:
  meniscus drop --set grid.cell_size=0.02
  meniscus run dam-break --out first-run --seconds 1
  meniscus run --help

Exit codes: 0 done, 2 bad input, 3 the run failed, 130 interrupted.)";

/// Reads an option's number as a knob's is read: in no locale, and with the same message if it is wrong.
double parseAmount(const char* option, Knob::Type type, const QString& text, double least = 0)
{
    Knob knob;
    knob.key = option;
    knob.type = type;
    knob.defaultValue = 0.0;
    knob.min = least;
    knob.max = RunLength::kMaxSteps;
    return std::get<double>(knob.parse(text));
}

QString valueOf(const QString& option, const std::string& bytes)
{
    const QString text = QString::fromStdString(bytes);
    // Qt would put another character in, and so read or write another file than the one that was named.
    if (!QByteArrayView(bytes).isValidUtf8())
        throw badInput(
            QString("%1: \"%2\" is not UTF-8. Rename the file, or use a UTF-8 terminal.").arg(option, text));
    // CLI11 takes whatever follows, and "--out --force" would write into a folder of that name.
    if (text.startsWith("--") && option.startsWith("--") && option != "--sbatch")
        throw badInput(QString("%1 has no value after it. Put one before %2.").arg(option, text));
    return text;
}

CLI::Option* addText(CLI::App& app, const char* name, const char* placeholder, const char* help,
                     const std::function<void(const QString&)>& take)
{
    return app.add_option(name, CLI::callback_t(), help)
        ->type_name(placeholder)
        ->each([name, take](const std::string& bytes) { take(valueOf(name, bytes)); });
}

class Parser
{
public:
    explicit Parser(Arguments& arguments) : m_arguments(arguments)
    {
        m_app.footer(kFooter);
        m_app.get_formatter()->enable_footer_formatting(false);
        m_app.require_subcommand(0, 1);
        m_app.allow_extras(); // they get a better message than CLI11's
        m_app.set_help_flag("-h,--help", "Show this help");
        m_app.set_version_flag("--version", std::string("Meniscus ") + version(), "Show the version");
        m_arguments.command = workbenchCommand;
        addPreset(m_app)->description(
            "A built-in preset's name, a preset file or a run's folder. Without one, the last work opens");
        addSetAndDevice(m_app);
        addRunOptions(addCommand("run", "Run a preset without a window, and write the results", runCommand));
        addSweep();
        addBench();
        addLists();
        addCommand("serve", "", serveCommand).group("");
        addCommand(DisplayProbe::kCommand, "", displayProbeCommand).group("");
        addSetAndDevice(*addCommand(kPresentProbeCommand, "", presentProbeCommand).group(""));
    }

    void parse(int argc, char** argv)
    {
        try {
            m_app.parse(argc, argv);
            usage().refuseStrayWords();
        } catch (const CLI::Success& request) {
            std::ostringstream answer;
            m_app.exit(request, answer);
            printResult(QString::fromStdString(answer.str()).trimmed());
            m_arguments.command = nullptr;
        } catch (const CLI::ParseError& error) {
            usage().refuseStrayWords(); // a misspelt option is the likely reason why another is missing
            usage().refuse(QString::fromUtf8(error.what()));
        }
    }

private:
    CLI::App& addCommand(const char* name, const char* help, Command command)
    {
        return *m_app.add_subcommand(name, help)->group("Commands")->footer("")->callback([this, command] {
            m_arguments.command = command;
        });
    }

    CLI::Option* addPreset(CLI::App& app)
    {
        return addText(app, "PRESET", "", kPresetHelp,
                       [this](const QString& text) { m_arguments.preset = text; });
    }

    void addSetAndDevice(CLI::App& app)
    {
        addText(app, "--set", "KEY=VALUE", "Change a knob; give it once for each",
                [this](const QString& text) { m_arguments.assignments.append(text); })
            ->take_all();
        addText(app, "--device", "N|NAME", "The GPU, by its number, its UUID or a part of its name",
                [this](const QString& text) { m_arguments.device = text; });
    }

    CLI::Option* addJson(CLI::App& app) { return app.add_flag("--json", m_arguments.json, "Print JSON"); }

    void addRunOptions(CLI::App& run)
    {
        addPreset(run)->required();
        addText(run, "--out", "DIR", "The folder to write into", [this](const QString& text) {
            m_arguments.out = withHome(text);
        })->required();
        CLI::Option* steps =
            addText(run, "--steps", "N", "How many steps to run", [this](const QString& text) {
                m_arguments.length.steps = qint64(parseAmount("--steps", Knob::Type::Integer, text));
            });
        addText(run, "--seconds", "T", "The simulated time to run (default 2)", [this](const QString& text) {
            m_arguments.length.seconds = parseAmount("--seconds", Knob::Type::Number, text);
        })->excludes(steps);
        addText(run, "--from", "SECONDS", "The simulated time at which the statistics start (default 0)",
                [this](const QString& text) {
                    m_arguments.from = parseAmount("--from", Knob::Type::Number, text);
                });
        addSetAndDevice(run);
        addExports(run);
        addCheckpoints(run);
    }

    void addCheckpoints(CLI::App& run)
    {
        addText(run, "--checkpoint-every", "STEPS",
                "Save the state this often, and at the end (default: every few minutes)",
                [this](const QString& text) {
                    m_arguments.checkpointEvery =
                        qint64(parseAmount("--checkpoint-every", Knob::Type::Integer, text));
                });
        using enum RunFolder::EarlierRun;
        CLI::Option* resume = run.add_flag_callback(
            "--resume", [this] { m_arguments.earlierRun = Continue; },
            "Go on from the folder's newest checkpoint, with the same exports");
        run.add_flag_callback(
               "--force", [this] { m_arguments.earlierRun = Replace; },
               "Replace an earlier run in the folder")
            ->excludes(resume);
    }

    void addExports(CLI::App& run)
    {
        AskedExports& exports = m_arguments.exports;
        addText(run, "--export", "KIND,…",
                "Write numbered files of these kinds: particles, grid, surface, bodies, frames, or none",
                [&exports](const QString& text) { exports.addKinds(text); })
            ->take_all();
        addText(run, "--every", "SECONDS", "The simulated time between exports (default 1/30)",
                [&exports](const QString& text) { exports.setEvery(text); });
        addText(run, "--size", "WxH", "Of the frames and final.png, in pixels (default 1920x1080)",
                [&exports](const QString& text) { exports.setSize(text); });
        const auto addSwitch = [&run](const char* name, std::optional<bool>& option, bool isOn,
                                      const char* help) {
            return run.add_flag_callback(name, [&option, isOn] { option = isOn; }, help);
        };
        CLI::Option* video =
            addSwitch("--video", exports.video, true, "Export frames, and have ffmpeg make a video of them");
        addSwitch("--no-video", exports.video, false, "Make none, although the resumed run did")
            ->excludes(video);
        CLI::Option* noPicture = addSwitch("--no-picture", exports.picture, false, "Leave out final.png");
        addSwitch("--picture", exports.picture, true, "Draw it, although the resumed run didn't")
            ->excludes(noPicture);
    }

    void addSweep()
    {
        CLI::App& sweep = addCommand("sweep", "Run a preset with each combination of values", sweepCommand);
        addText(sweep, "--vary", "KEY=VALUES", "A,B,C or FROM:TO:COUNT[:log]; give it once for each key",
                [this](const QString& text) { m_arguments.variations.append(text); })
            ->take_all()
            ->required();
        addRunOptions(sweep);
        sweep.get_option("--resume")->description("Run only what is unfinished");
        sweep.get_option("--force")->description("Replace an earlier sweep in the folder");
        addText(sweep, "--jobs", "N", "How many cases run at once (default: one for each GPU)",
                [this](const QString& text) {
                    m_arguments.jobs = qsizetype(parseAmount("--jobs", Knob::Type::Integer, text, 1));
                });
        CLI::Option* slurm = sweep.add_flag("--slurm", m_arguments.slurm, "Submit the cases as a job array");
        addText(sweep, "--sbatch", "ARG", "An argument for sbatch, as in --sbatch=--gpus=1",
                [this](const QString& text) { m_arguments.sbatchArguments.append(text); })
            ->take_all()
            ->needs(slurm);
        sweep.add_flag("--dry-run", m_arguments.dryRun,
                       "Check and list the cases, or print the batch script");
    }

    void addBench()
    {
        CLI::App& bench = addCommand("bench", "Time a standard case on this machine", benchCommand);
        const std::string help =
            "One of " + benchCaseNames().join(", ").toStdString() + " (default: by device)";
        addText(bench, "--case", "NAME", help.c_str(),
                [this](const QString& text) { m_arguments.benchCase = text; });
        bench.add_flag("--window", m_arguments.inWindow, "Play the case in the window, and time that");
        bench.add_flag("--rewind", m_arguments.rewinds,
                       "As --window, then play on to 10 s and time going back and forth in those");
        addSetAndDevice(bench);
        addJson(bench);
    }

    void addLists()
    {
        addJson(addCommand("presets", "List the built-in presets", presetsCommand));
        CLI::App& knobs = addCommand("knobs", "List the knobs of a simulation", knobsCommand);
        addText(knobs, "SIMULATION", "", "Its name, as in the list of presets", [this](const QString& text) {
            m_arguments.simulation = text;
        })->required();
        CLI::Option* json = addJson(knobs);
        knobs.add_flag("--markdown", m_arguments.markdown, "Print tables in Markdown")->excludes(json);
        addJson(addCommand("devices", "List the devices that Meniscus can run on", devicesCommand));
    }

    static CommandSyntax syntaxOf(const QString& name, const CLI::App& command)
    {
        CommandSyntax syntax{name, {}};
        for (const CLI::Option* option : command.get_options())
            for (const std::string& longName : option->get_lnames())
                syntax.options.append(QString::fromStdString("--" + longName));
        return syntax;
    }

    Usage usage() const
    {
        Usage usage;
        usage.commands.push_back(syntaxOf({}, m_app));
        for (const CLI::App* command : m_app.get_subcommands({})) {
            if (command->get_group().empty())
                continue;
            usage.commands.push_back(syntaxOf(command->get_name().c_str(), *command));
            if (command->parsed()) {
                usage.command = usage.commands.back().name;
                const CLI::Option* out = command->get_option_no_throw("--out");
                usage.lacksFolder = out && out->empty();
            }
        }
        for (const std::string& word : m_app.get_option("PRESET")->results())
            usage.leadingWord = QString::fromStdString(word);
        for (const std::string& word : m_app.remaining(true))
            if (word != "--")
                usage.extras.append(QString::fromStdString(word));
        return usage;
    }

    Arguments& m_arguments;
    CLI::App m_app{"Meniscus, a desktop lab for real-time liquid. Without a command, it opens the workbench.",
                   "meniscus"};
};

} // namespace

Arguments parseArguments(int argc, char** argv)
{
    Arguments arguments;
    arguments.sinceLaunch.start();
    arguments.program = ownFile(argv[0]);
    Parser(arguments).parse(argc, argv);
    return arguments;
}

} // namespace meniscus::app
