#include "app/analysis/stroke/descriptors.h"
#include "app/cli/commands.h"
#include "app/cli/read_shapes.h"
#include "app/document/output_names.h"

namespace phasor::cli {
namespace {

class DescriptorsCommand : public Command {
public:
    std::vector<Option> options() override {
        return {inputArgument("FILE", "A file of strokes, or an image to trace", m_input),
                outputOption("A .csv or .tsv file; - prints CSV", m_output)};
    }

    void run(Context& context) override {
        Inputs({m_input}).checkSparedBy(m_output);
        exportDescriptors(readShapes(context, m_input), m_output, context.job);
    }

private:
    QString m_input;
    QString m_output;
};

} // namespace

std::unique_ptr<Command> makeDescriptorsCommand() {
    return std::make_unique<DescriptorsCommand>();
}

} // namespace phasor::cli
