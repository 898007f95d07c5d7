#include "app/cli/commands.h"
#include "app/document/output_names.h"
#include "app/formats/write.h"
#include "app/measure/strokes/trace_silhouette.h"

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
        const Source source = context.read(m_input, ForImages);
        writeData(traceSilhouette(std::get<Image>(source.data), context.job), m_output,
                  context.job);
    }

private:
    QString m_input;
    QString m_output;
};

} // namespace

CommandEntry traceCommand() {
    return {"trace", "Trace an image's silhouette into closed strokes",
            std::make_shared<TraceCommand>()};
}

} // namespace phasor::cli
