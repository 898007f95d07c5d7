#include "app/analysis/apply.h"
#include "app/cli/commands.h"
#include "app/cli/spectrum_arguments.h"
#include "app/document/output_names.h"

namespace phasor::cli {
namespace {

class SpectrumCommand : public Command {
public:
    std::vector<Option> options() override {
        std::vector<Option> all = {
            inputArgument("FILE", "The file to read", m_input),
            outputOption("Numbers (.csv, .npy, .tif; - prints CSV) or a picture (.png, .svg, .pdf)",
                         m_output),
            {"--scale", "SCALE",
             "Signals: amplitude (default), db (of the peak), dbrms, rms, power or density",
             choose(m_spectrum.scale, spectrumScaleNames)},
            {"--part", "PART", "Images: magnitude (default), phase or complex",
             choose(m_spectrum.part, spectrumPartNames)}};
        for (Option& option : measuringOptions(m_spectrum))
            all.push_back(std::move(option));
        return all;
    }

    void run(Context& context) override {
        Inputs({m_input}).checkSparedBy(m_output);
        const Source source = context.read(m_input);
        checkSpectrumOptions(m_spectrum, source.data);
        writeSpectrum(source.data, m_spectrum, m_output, context.job);
    }

private:
    QString m_input;
    QString m_output;
    SpectrumOptions m_spectrum{.automaticWindow = true};
};

} // namespace

std::unique_ptr<Command> makeSpectrumCommand() {
    return std::make_unique<SpectrumCommand>();
}

} // namespace phasor::cli
