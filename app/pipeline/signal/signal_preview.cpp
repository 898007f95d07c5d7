#include "app/pipeline/signal/signal_preview.h"

#include "app/data/plane.h"
#include "app/measure/window.h"
#include "app/steps/mask/signal/linear_filter.h"

namespace phasor {
namespace {

constexpr std::size_t previewSamples = 1 << 19; ///< over all channels
constexpr std::size_t excerptLength = 2048;
constexpr std::size_t outlineColumns = 2048;

/// The stretches one after the other.
Signal joined(const Signal& signal, const std::vector<Stretch>& stretches) {
    Signal part{.rate = signal.rate};
    for (const Channel& channel : signal.channels) {
        Channel& own = part.channels.emplace_back(Channel{.offset = channel.offset});
        for (const auto& [begin, end] : stretches) {
            own.samples.insert(own.samples.end(), &channel.samples[begin],
                               channel.samples.data() + end);
            if (signal.isComplex())
                own.imaginary.insert(own.imaginary.end(), &channel.imaginary[begin],
                                     channel.imaginary.data() + end);
        }
    }
    return part;
}

class MaskPreviewer {
public:
    MaskPreviewer(const Pass& pass, const Signal& input, Job& job)
        : m_channels(pass.scope.channels), m_input(input), m_gain(pass.steps, input), m_job(job) {}

    SignalPreview closeUp(Stretch view) const {
        const auto margin = static_cast<std::size_t>(
            std::min(m_gain.reach(), 0.25 * static_cast<double>(budget())));
        const Stretch around =
            Stretch{view.begin - std::min(view.begin, margin), view.end + margin}.within(
                m_input.length());
        // Only the record's own ends need continuing, which is the slowest part.
        const std::size_t lead = view.begin - around.begin;
        return {
            tracesOf(joined(filtered(joined(m_input, {around}),
                                     around.size() == view.size() + 2 * margin ? Border::Periodic
                                                                               : Border::Auto),
                            {{lead, lead + view.size()}})),
            view.begin};
    }

    SignalPreview outline(Stretch view, const SignalTraces& original) const {
        const std::size_t count = std::max<std::size_t>(budget() / excerptLength, 1);
        std::vector<Stretch> excerpts;
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t begin =
                view.begin + (view.size() - excerptLength) * (2 * index + 1) / (2 * count);
            excerpts.push_back({begin, begin + excerptLength});
        }
        const Signal before = tapered(joined(m_input, excerpts));
        const Signal after = filtered(before, Border::Periodic);
        const double width = static_cast<double>(view.size()) / outlineColumns;
        const auto edge = [&](std::size_t column) {
            return view.begin + column * view.size() / outlineColumns;
        };
        Signal drawn;
        for (std::size_t c = 0; c < before.channels.size(); ++c) {
            Channel& channel = drawn.channels.emplace_back();
            for (int part = 0; part < original.trace(c).parts(); ++part)
                for (std::size_t column = 0; column < outlineColumns; ++column) {
                    const auto sizeIn = [&](const Signal& signal) {
                        return arrayOf(partOf(signal.channels[c], part)
                                           .subspan(column * count / outlineColumns * excerptLength,
                                                    excerptLength))
                            .matrix()
                            .norm();
                    };
                    const double kept = sizeIn(before) > 0 ? sizeIn(after) / sizeIn(before) : 1;
                    const auto [low, high] =
                        original.envelope(c, part).extremes({edge(column), edge(column + 1)});
                    for (const double side : {-kept, kept})
                        (part == 0 ? channel.samples : channel.imaginary)
                            .push_back(
                                static_cast<float>(((isMasked(c) ? m_gain(0) : 1) * (low + high) +
                                                    side * (high - low)) /
                                                   2));
                }
        }
        return {tracesOf(std::move(drawn)), view.begin, width / 2};
    }

    std::size_t budget() const {
        return std::max(previewSamples / m_input.channels.size(), excerptLength);
    }

private:
    bool isMasked(std::size_t c) const {
        return m_channels.empty() ? !m_input.channels[c].holdsCodes : takesIn(m_channels, c);
    }

    /// Each excerpt about its mean and under a window, so that the joins add nothing.
    static Signal tapered(Signal excerpts) {
        const Eigen::ArrayXf window = arrayOf(Window().samples(excerptLength)).cast<float>();
        for (Channel& channel : excerpts.channels)
            for (const std::span<float> values : {partOf(channel, 0), partOf(channel, 1)})
                for (std::size_t first = 0; first < values.size(); first += excerptLength) {
                    auto excerpt = arrayOf(values.subspan(first, excerptLength));
                    excerpt = (excerpt - excerpt.mean()) * window;
                }
        return excerpts;
    }

    Signal filtered(const Signal& signal, Border border) const {
        Signal result = signal;
        Job quiet(m_job.device, {m_job.isCancelled});
        filterInBlocks(result, m_gain, border, quiet);
        for (std::size_t c = 0; c < result.channels.size(); ++c)
            if (!isMasked(c))
                result.channels[c] = signal.channels[c];
        return result;
    }

    SharedTraces tracesOf(Signal signal) const {
        return std::make_shared<const SignalTraces>(
            std::make_shared<const Signal>(std::move(signal)), nullptr, m_job);
    }

    std::vector<double> m_channels;
    const Signal& m_input;
    SignalGain m_gain;
    Job& m_job;
};

bool isFixedMask(const Step& step) {
    const Band* band = step.as<Band>();
    return !step.runs() && step.as<Erase>() == nullptr && step.as<Denoise>() == nullptr &&
           (band == nullptr || !band->automatic);
}

} // namespace

std::optional<SignalPreview> previewOf(Pipeline& pipeline, const Recipe& recipe,
                                       const SignalTraces& original, Stretch view, Job& job) {
    const std::vector<Pass> passes = passesOf(recipe, *pipeline.source());
    const Pass& last = passes.back();
    view = view.within(original.signal().length());
    if (view.size() == 0 || last.scope.start || last.scope.end ||
        !std::ranges::all_of(last.steps, isFixedMask) ||
        pipeline.lastKnown(passes, job) + 1 < passes.size())
        return std::nullopt;
    const MaskPreviewer previewer(
        last, std::get<Signal>(pipeline.stage(passes, passes.size() - 1, job).input()), job);
    return view.size() <= previewer.budget() ? previewer.closeUp(view)
                                             : previewer.outline(view, original);
}

} // namespace phasor
