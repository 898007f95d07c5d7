#include "app/analysis/stroke/trace_silhouette.h"
#include "app/cli/commands.h"
#include "app/document/output_names.h"
#include "app/io/write.h"

namespace phasor::cli {
namespace {

class TraceCommand : public Command {
public:
    std::vector<Option> options() override {
        return {inputArgument("IMAGE", "A subject on a plain or transparent background", m_input),
                outputOption("A .csv, .svg or .png file; - prints CSV", m_output)};
    }

    void run(Context& context) override {
        Inputs({m_input}).checkSparedBy(m_output);
        checkWritable(Kind::Strokes, m_output);
        const Source source = context.read(m_input);
        if (source.kind() != Kind::Image)
            throw Error(Text::tr("only an image can be traced, and this was read as %1 data")
                            .arg(kindName(source.kind())));
        writeData(traceSilhouette(std::get<Image>(source.data), context.job), m_output,
                  context.job);
    }

private:
    QString m_input;
    QString m_output;
};

} // namespace

std::unique_ptr<Command> makeTraceCommand() {
    return std::make_unique<TraceCommand>();
}

} // namespace phasor::cli
