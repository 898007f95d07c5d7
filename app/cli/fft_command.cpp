#include "app/cli/commands.h"
#include "app/document/output_names.h"
#include "app/formats/arrays/array_file.h"
#include "app/measure/arrays/array_transform.h"

namespace phasor::cli {
namespace {

class FftCommand : public Command {
public:
    std::vector<Option> options() override {
        static constexpr const char* types[] = {"c2c", "r2c", "c2r", "r2r"};
        return {inputArgument("IN", "A .npy array; its dtype sets the precision", m_input),
                outputOption("A .npy or .csv file, or - to print CSV", m_output),
                {"--type", "TYPE", "c2c (default), r2c, c2r or r2r", choose(m_request.type, types)},
                flagOption("--inverse", "The inverse, divided by N", m_request.inverse),
                {"--rank", "R", "Transform the last R axes, 1 to 3; the others are a batch",
                 [this](const QString& text) { m_request.rank = positiveCount(text); }},
                {"--length", "N", "The last axis of a c2r result; even by default",
                 [this](const QString& text) { m_request.length = positiveCount(text); }},
                flagOption("--centred", "The spectrum has its origin in the middle",
                           m_request.centred)};
    }

    void run(Context& context) override {
        if (m_request.inverse && m_request.type == gpu::Type::R2C)
            throw UsageError("the inverse of r2c is --type c2r");
        if (m_request.length && m_request.type != gpu::Type::C2R)
            throw UsageError("--length goes with --type c2r only");
        if (m_request.rank > 3)
            throw UsageError("--rank is 1, 2 or 3");
        checkArrayWritable(m_output);
        Inputs({m_input}).checkSparedBy(m_output);
        context.subject = m_input;
        writeArray(transformArray(readNpy(m_input), m_request, context.job), m_output, context.job);
    }

private:
    QString m_input;
    QString m_output;
    TransformRequest m_request;
};

} // namespace

CommandEntry fftCommand() {
    return {"fft", "Transform a NumPy array", std::make_shared<FftCommand>()};
}

} // namespace phasor::cli
