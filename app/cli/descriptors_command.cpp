#include "app/analysis/stroke/descriptors.h"
#include "app/cli/commands.h"
#include "app/document/batch.h"

namespace phasor::cli {
namespace {

class DescriptorsCommand : public Command {
public:
    std::vector<Option> options() override {
        return {inputArgument("FILE", "A file of strokes", m_input),
                outputOption("A .csv or .tsv file; - prints CSV", m_output)};
    }

    void run(Context& context) override {
        checkNotAnInput(m_output, {m_input});
        const Source source = context.read(m_input);
        if (source.kind() != Kind::Strokes)
            throw Error(Text::tr("only strokes have descriptors, and this was read as %1 data. For "
                                 "a table of points, add --as strokes")
                            .arg(kindName(source.kind())));
        exportDescriptors(std::get<Strokes>(source.data), m_output, context.job);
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
