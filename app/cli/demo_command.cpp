#include "app/cli/commands.h"
#include "app/document/examples.h"
#include "app/document/output_names.h"
#include "app/formats/write.h"
#include "app/measure/spectrum_measurement.h"
#include "app/pipeline/pipeline.h"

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
            throw Error("%1: the folder cannot be made", m_folder);
        for (const Example& example : examples()) {
            const Data data = example.makeData();
            QStringList written;
            const auto write = [&](const QString& ending,
                                   const std::function<void(const QString&)>& to) {
                const QString fileName = example.file.section('.', 0, 0) + ending;
                const PickedName name(QDir(m_folder).filePath(fileName), fileName, "demo");
                to(name.path());
                name.record();
                written << name.path();
            };
            Job& job = context.job;
            write(kindOf(data) == Kind::Image ? ".png" : ".csv",
                  [&](const QString& path) { writeData(data, path, job); });
            write("-before.png", [&](const QString& path) {
                writeAsPicture(data, Text::tr("%1, before", example.title), path, job);
            });
            write("-spectrum.png", [&](const QString& path) {
                const auto scale =
                    kindOf(data) == Kind::Image ? SpectrumScale::Amplitude : SpectrumScale::Decibel;
                writeReport(SpectrumMeasurement{{.scale = scale}}.measure({borrowed(data)}, job),
                            path, job);
            });
            write("-after.png", [&](const QString& path) {
                writeAsPicture(applyRecipe(example.recipe, data, job),
                               Text::tr("%1, after", example.title), path, job);
            });
            print(example.summary + ": " + written.join(", "));
        }
    }

private:
    QString m_folder;
};

} // namespace

CommandEntry demoCommand() {
    return {"demo", "Run the examples, and write their pictures", std::make_shared<DemoCommand>()};
}

} // namespace phasor::cli
