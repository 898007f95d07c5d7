#include "app/analysis/apply.h"
#include "app/cli/commands.h"
#include "app/examples/examples.h"
#include "app/io/figure.h"
#include "app/io/write.h"

#include <QDir>

namespace phasor::cli {
namespace {

void writeAsPicture(const Data& data, const QString& title, const QString& path, Job& job) {
    const auto* signal = std::get_if<Signal>(&data);
    if (signal == nullptr) {
        writeData(data, path, job);
        return;
    }
    const Channel& channel = signal->channels.front();
    writeFigure({.title = title,
                 .x = {Text::tr("Time"), signal->axisUnit},
                 .y = {channel.name, channel.unit},
                 .curves = {{.y = {channel.samples.begin(), channel.samples.end()},
                             .xStep = 1 / signal->rate.value_or(1)}}},
                path);
}

class DemoCommand : public Command {
public:
    std::vector<Option> options() override {
        return {outputOption("The folder to write to", m_folder)};
    }

    void run(Context& context) override {
        if (!QDir().mkpath(m_folder))
            throw Error(Text::tr("%1: the folder cannot be made").arg(m_folder));
        for (const Example& example : examples()) {
            const QString stem = QDir(m_folder).filePath(example.name);
            const Data data = example.makeData();
            const QString input = stem + (kindOf(data) == Kind::Image ? ".png" : ".csv");
            writeData(data, input, context.job);
            writeAsPicture(data, Text::tr("%1, before").arg(example.title), stem + "-before.png",
                           context.job);
            writeSpectrum(data, {.scale = SpectrumScale::Decibel}, stem + "-spectrum.png",
                          context.job);
            writeAsPicture(applyRecipe(example.recipe, data, context.job),
                           Text::tr("%1, after").arg(example.title), stem + "-after.png",
                           context.job);
            print(Text::tr("%1: %2, and %3-{before,spectrum,after}.png")
                      .arg(example.summary, input, stem));
        }
    }

private:
    QString m_folder;
};

} // namespace

std::unique_ptr<Command> makeDemoCommand() {
    return std::make_unique<DemoCommand>();
}

} // namespace phasor::cli
