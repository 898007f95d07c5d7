#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/data/describe.h"
#include "app/document/foreign_names.h"
#include "gpu/device.h"

#include <CLI/CLI.hpp>
#include <QFileInfo>
#include <QGuiApplication>

#include <cstdio>

namespace phasor::cli {
namespace {

constexpr int failedStatus = 1;
constexpr int wrongCallStatus = 2;

void addOption(CLI::App& parser, const Option& option, const char* group) {
    const std::string names = option.names.toStdString();
    const std::string help = option.help.toStdString();
    if (!option.value) {
        parser
            .add_flag_callback(
                names, [option] { option.take({}); }, help)
            ->group(group);
        return;
    }
    const auto takeAll = [option, names](const CLI::results_t& values) {
        try {
            for (const std::string& value : values)
                option.take(reachablePath(value));
        } catch (const UsageError& error) {
            throw CLI::ValidationError(names, error.what());
        }
        return true;
    };
    CLI::Option* added = parser.add_option(names, CLI::callback_t(takeAll), help);
    added->type_name(option.value->toStdString())->required(option.required)->group(group);
    if (option.repeatable)
        added->expected(1, -1)->allow_extra_args(added->get_positional())->take_all();
}

void addOptions(CLI::App& parser, const std::vector<Option>& own, CommonOptions& common) {
    for (const Option& option : own)
        addOption(parser, option, "Options");
    for (const Option& option : common.options())
        addOption(parser, option, "Common options");
}

void hideRuntimeFolderWarnings(QtMsgType, const QMessageLogContext&, const QString& message) {
    if (!message.startsWith("QStandardPaths:"))
        printError(message);
}

int runCommand(Command& command, const CommonOptions& common, char** argv) {
    // Figures need Qt's fonts, but nothing here may depend on a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_QPA_OFFSCREEN_NO_GLX", "1");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts, false);
    qInstallMessageHandler(hideRuntimeFolderWarnings);
    int argumentCount = 1;
    const QGuiApplication application(argumentCount, argv);

    gpu::Device device;
    Job job(device);
    Context context{common, job};
    int status = 0;
    QString failure;
    try {
        device.setEngine(common.engine);
        command.run(context);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw Error("standard output cannot be written");
    } catch (const std::exception& error) {
        status =
            dynamic_cast<const UsageError*>(&error) != nullptr ? wrongCallStatus : failedStatus;
        failure = messageOf(error);
    }
    for (const std::string& notice : device.takeNotices())
        printWarning({}, QString::fromStdString(notice));
    for (const QString& warning : job.warnings)
        printWarning(context.subject, warning);
    if (status != 0)
        printError(failure.contains(context.subject) ? failure : context.subject + ": " + failure);
    return status;
}

/// Catches a misspelt subcommand, which would otherwise be taken for a file to open.
void checkFirstArgument(const QStringList& files) {
    if (!files.isEmpty() && !QFileInfo::exists(files.first()) && !files.first().contains('.') &&
        !files.first().contains('/'))
        throw CLI::ValidationError(
            Text::tr("'%1' is neither a command nor a file", files.first()).toStdString());
}

} // namespace

int run(int argc, char** argv, const std::function<int(const WindowRequest&)>& openWindow) {
    CLI::App parser("Interactive spectral analysis of signals, images and pen strokes.\n"
                    "With no subcommand, Phasor opens its window.",
                    "phasor");
    parser.set_version_flag("--version", std::string("phasor ") + version());
    parser.require_subcommand(0, 1);

    WindowRequest request;
    Option files = inputArguments("FILE", "Files or projects to open in the window", request.files);
    files.required = false;
    addOptions(parser, {files}, request.common);

    std::vector<CommandEntry> commands = measurementCommands();
    commands.insert(commands.begin(), {infoCommand(), filterCommand()});
    commands.insert(commands.end(),
                    {fftCommand(), convolveCommand(), correlateCommand(), shiftCommand(),
                     deconvolveCommand(), demoCommand(), matchCommand(), traceCommand(),
                     enginesCommand(), benchCommand()});
    for (const CommandEntry& entry : commands)
        addOptions(*parser.add_subcommand(entry.name, entry.summary), entry.command->options(),
                   request.common);

    try {
        parser.parse(argc, argv);
        checkFirstArgument(request.files);
        if (!request.files.isEmpty() && !parser.get_subcommands().empty())
            throw CLI::ValidationError("files come after the subcommand");
    } catch (const CLI::Success& done) {
        return parser.exit(done);
    } catch (const CLI::ParseError& error) {
        printError(Text::tr("%1\nRun with --help to see the options.", error.what()));
        return wrongCallStatus;
    }
    for (const CommandEntry& entry : commands)
        if (parser.got_subcommand(entry.name))
            return runCommand(*entry.command, request.common, argv);
    return openWindow(request);
}

} // namespace phasor::cli
