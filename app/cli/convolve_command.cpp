#include "app/cli/commands.h"
#include "app/document/output_names.h"
#include "app/formats/arrays/array_file.h"
#include "app/formats/read.h"
#include "app/formats/write.h"
#include "app/measure/arrays/operand.h"

namespace phasor::cli {
namespace {

class ConvolveCommand : public Command {
public:
    explicit ConvolveCommand(Combination combination) : m_combination(combination) {}

    std::vector<Option> options() override {
        static constexpr const char* modes[] = {"full", "same", "valid", "circular"};
        return {inputArgument("A", "A signal, an image or a .npy array", m_first),
                inputArgument("B", "Another, with one channel or as many as A", m_second),
                outputOption("The result, in any format that holds A; .npy keeps every digit",
                             m_output),
                {"--mode", "MODE", "full (default), same or valid as in SciPy, or circular",
                 choose(m_mode, modes)}};
    }

    void run(Context& context) override {
        Inputs({m_first, m_second}).checkSparedBy(m_output);
        Operand first = read(context, m_first, context.common.read);
        const std::size_t rank = first.channels.front().shape.size();
        const Kind kind = rank == 1 ? Kind::Signal : Kind::Image;
        checkWritable(kind, m_output);

        ReadOptions alike = context.common.read;
        alike.kind = kind;
        alike.channels.clear();
        Operand second = read(context, m_second, alike);
        context.subject = m_first;
        Operand result = combineOperands(std::move(first), std::move(second), m_combination, m_mode,
                                         context.job);
        if (isNpyPath(m_output))
            writeNpy(joinChannels(std::move(result)), m_output);
        else
            writeData(dataOf(result, !isTiff(m_output)), m_output, context.job);
    }

private:
    static bool isTiff(const QString& path) {
        return path.endsWith(".tif", Qt::CaseInsensitive) ||
               path.endsWith(".tiff", Qt::CaseInsensitive);
    }

    /// An array is taken as it is, unless options say how to read it.
    static Operand read(Context& context, const QString& path, const ReadOptions& options) {
        context.subject = path;
        if (isNpyPath(path) && context.common.read == ReadOptions())
            return {{readNpy(path)}};
        Source source = readSource(path, options, context.job);
        for (const QString& warning : source.warnings)
            printWarning(path, warning);
        const gpu::Engine engine = context.common.engine;
        const Image* image = std::get_if<Image>(&source.data);
        const bool doubles = engine != gpu::Engine::Fragment && engine != gpu::Engine::Radix2 &&
                             (!image || outgrowsFloats(image->type));
        return operandOf(std::move(source.data), doubles);
    }

    Combination m_combination;
    gpu::ConvolutionMode m_mode = gpu::ConvolutionMode::Full;
    QString m_first;
    QString m_second;
    QString m_output;
};

} // namespace

CommandEntry convolveCommand() {
    return {"convolve", "Convolve two signals, images or arrays",
            std::make_shared<ConvolveCommand>(Combination::Convolve)};
}

CommandEntry correlateCommand() {
    return {"correlate", "Cross-correlate two signals, images or arrays",
            std::make_shared<ConvolveCommand>(Combination::Correlate)};
}

} // namespace phasor::cli
