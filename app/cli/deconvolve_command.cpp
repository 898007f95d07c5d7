#include "app/cli/commands.h"
#include "app/document/export_result.h"
#include "app/document/output_names.h"
#include "app/formats/read.h"

namespace phasor::cli {
namespace {

class DeconvolveCommand : public Command {
public:
    std::vector<Option> options() override {
        static constexpr const char* borders[] = {"auto", "periodic"};
        return {inputArgument("A", "The blurred image", m_input),
                {"--kernel", "K", Deconvolve::info.help,
                 [this](const QString& text) { m_kernel = text; }, true},
                outputOption("The sharpened image", m_output),
                {"--smoothing", "X",
                 "Multiplies the estimated noise level: higher is smoother (default 1)",
                 [this](const QString& text) { m_smoothing = positiveNumber(text); }},
                {"--border", "MODE", "auto (default), or periodic for a blur that wrapped around",
                 choose(m_border, borders)}};
    }

    void run(Context& context) override {
        Inputs({m_input, m_kernel}).checkSparedBy(m_output);
        checkWritable(Kind::Image, m_output);
        Deconvolve step = Deconvolve::parse(
            m_kernel, [&](const QString& path) { return readImage(path, context.job); });
        step.smoothing = m_smoothing;
        exportResult(context.read(m_input, ForImages), {{{step}}, m_border}, {}, m_output,
                     context.job);
    }

private:
    QString m_input;
    QString m_kernel;
    QString m_output;
    double m_smoothing = 1;
    Border m_border = Border::Auto;
};

} // namespace

CommandEntry deconvolveCommand() {
    return {"deconvolve", "Undo a known blur in an image", std::make_shared<DeconvolveCommand>()};
}

} // namespace phasor::cli
