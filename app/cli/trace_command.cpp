#include "app/cli/commands.h"
#include "app/document/output_names.h"
#include "app/formats/write.h"
#include "app/measure/strokes/trace_silhouette.h"

namespace phasor::cli {
namespace {

class TraceCommand : public Command {
public:
    std::vector<Option> options() override {
        std::vector<Option> all = {
            inputArguments("IMAGE", "Subjects on a plain or transparent background", m_inputs),
            outputOption("A .csv, .svg, .pdf or .png file; - prints CSV", m_output)};
        std::ranges::move(optionsOf(walkOf(m_settings)), std::back_inserter(all));
        return all;
    }

    void run(Context& context) override {
        Inputs(m_inputs).checkSparedBy(m_output);
        checkWritable(Kind::Strokes, m_output);
        Strokes all;
        for (const QString& path : m_inputs) {
            context.subject.clear();
            Strokes own = traceSilhouette(std::get<Image>(context.read(path, ForImages).data),
                                          context.job, m_settings);
            if (m_inputs.size() == 1)
                all = std::move(own);
            else
                appendTraced(all, std::move(own), path);
        }
        writeData(all, m_output, context.job);
    }

private:
    QStringList m_inputs;
    TraceSettings m_settings;
    QString m_output;
};

} // namespace

CommandEntry traceCommand() {
    return {"trace", "Trace an image's silhouette into closed strokes",
            std::make_shared<TraceCommand>()};
}

} // namespace phasor::cli
