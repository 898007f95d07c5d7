#include "app/analysis/image/deconvolve.h"
#include "app/cli/commands.h"
#include "app/cli/image_input.h"
#include "app/document/output_names.h"
#include "app/io/read.h"
#include "app/io/write.h"

#include <QFileInfo>

namespace phasor::cli {
namespace {

class DeconvolveCommand : public Command {
public:
    std::vector<Option> options() override {
        static constexpr const char* borders[] = {"auto", "periodic"};
        return {inputArgument("A", "The blurred image", m_input),
                {"--kernel", "K",
                 "The blur: gaussian:SIGMA, disc:RADIUS or motion:LENGTH[:DEGREES] in pixels, or "
                 "an image of it",
                 [this](const QString& text) { m_kernel = text; }, true},
                outputOption("The sharpened image", m_output),
                {"--smoothing", "X",
                 "Multiplies the estimated noise level: higher is smoother (default 1)",
                 [this](const QString& text) { m_options.smoothing = positiveNumber(text); }},
                {"--border", "MODE", "auto (default), or periodic for a blur that wrapped around",
                 [this](const QString& text) {
                     m_options.periodic = choiceIndex(text, borders) == 1;
                 }}};
    }

    void run(Context& context) override {
        Inputs({m_input, m_kernel}).checkSparedBy(m_output);
        checkWritable(Kind::Image, m_output);
        std::optional<Kernel> kernel =
            QFileInfo(m_kernel).isFile() ? std::nullopt : parseKernel(m_kernel);
        if (!kernel && !QFileInfo::exists(m_kernel))
            throw Error(Text::tr("%1: there is no such file. A kernel is gaussian:SIGMA, "
                                 "disc:RADIUS, motion:LENGTH[:DEGREES] or a file")
                            .arg(m_kernel));
        if (!kernel)
            kernel = readKernel(m_kernel, context.job);
        const Image image = readImage(context, m_input);
        writeData(deconvolve(image, *kernel, m_options, context.job), m_output, context.job);
    }

private:
    QString m_input;
    QString m_kernel;
    QString m_output;
    DeconvolveOptions m_options;
};

} // namespace

std::unique_ptr<Command> makeDeconvolveCommand() {
    return std::make_unique<DeconvolveCommand>();
}

} // namespace phasor::cli
