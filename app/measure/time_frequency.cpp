#include "app/measure/time_frequency.h"

#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/spectrum_report.h"

#include <bit>
#include <complex>
#include <numbers>

namespace phasor {
namespace {

constexpr std::size_t shortestFrame = 4;

/// Levels by frequency, the lowest first, and then by frame.
struct Frames {
    Spectrum grid;             ///< of one frame
    std::vector<double> times; ///< of their middles, in samples
    std::vector<float> levels;

    float at(std::size_t bin, std::size_t frame) const {
        return levels[bin * times.size() + frame];
    }
};

/// The level in bin 1 of each Hann frame less its tapered mean. The plain mean of a frame of strong
/// tones is not zero, and taking it away would draw a band in a figure's lowest two rows.
std::vector<float> lowestLevels(const Frames& frames, const Trace& trace) {
    const std::size_t length = frames.grid.options.segment;
    const std::vector<double> taper = Window().samples(length);
    const auto count = static_cast<double>(length);
    std::vector<std::complex<double>> weights;
    for (std::size_t n = 0; n < length; ++n)
        weights.push_back(
            4 / count * taper[n] *
            (std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(n) / count) + 0.5));
    std::vector<float> levels;
    for (const double middle : frames.times) {
        const auto begin = static_cast<std::size_t>(middle - count / 2);
        std::complex<double> sum;
        for (std::size_t n = 0; n < length; ++n)
            sum += weights[n] * (trace.at(begin + n) - trace.at(begin));
        levels.push_back(
            static_cast<float>(frames.grid.toneValue(std::abs(sum), SpectrumScale::Decibel)));
    }
    return levels;
}

Table tableOf(const Frames& frames, const Signal& signal) {
    Table table{.rows = frames.times.size()};
    table.columns.push_back(
        {signal.rate ? nameWithUnit(signal.axisUnit == "s" ? "time" : "position", signal.axisUnit)
                     : "sample",
         [&frames, start = signal.start, rate = rateOf(signal)](std::size_t row) {
             return start + frames.times[row] / rate;
         }});
    for (std::size_t bin = 0; bin < frames.grid.size(); ++bin)
        table.columns.push_back({roundedNumber(frames.grid.frequency(bin), 12),
                                 [&frames, bin](std::size_t row) { return frames.at(bin, row); },
                                 true});
    return table;
}

Figure figureOf(const Frames& frames, const Subject& subject, std::size_t hop, bool logarithmic,
                const QString& unit) {
    const SignalAxes axes(subject.signal());
    const Spectrum& grid = frames.grid;
    const double spacing = grid.spacing() * axes.frequencyScale;
    const double half = static_cast<double>(hop) / 2;
    FigurePicture picture{static_cast<int>(frames.times.size()),
                          static_cast<int>(grid.size()),
                          frames.levels,
                          axes.timeAt(frames.times.front() - half),
                          axes.timeAt(frames.times.back() + half),
                          grid.frequency(0) * axes.frequencyScale - spacing / 2,
                          grid.frequency(grid.size() - 1) * axes.frequencyScale + spacing / 2};
    if (!grid.isComplex) {
        const std::vector<float> lowest = lowestLevels(frames, subject.trace(0));
        for (const std::size_t row : {0, 1})
            std::ranges::copy(lowest, &picture.values[row * lowest.size()]);
    }
    picture.scale = levelScale(picture.values, unit);
    const double duration = static_cast<double>(grid.options.segment) * axes.timeStep;
    return {.title = Text::tr("Spectrogram"),
            .subtitle = Text::tr("Hann window, resolution %1 by %2", axes.durationText(duration, 3),
                                 axes.shortFrequencyText(spacing, 3)),
            .x = axes.timeAxis(),
            .y = {Text::tr("Frequency"), axes.frequencyUnit, logarithmic && !grid.isComplex},
            .picture = std::move(picture)};
}

} // namespace

void TimeFrequency::visitFields(FieldVisitor& visitor) {
    visitor.visit({.key = "segment",
                   .label = PHASOR_LABEL("Frame"),
                   .tip = PHASOR_LABEL("Longer frames tell frequencies apart better, and shorter "
                                       "ones moments; 0 suits them to the record"),
                   .min = 0,
                   .suffix = "samples",
                   .option = "segment"},
                  segment);
    visitor.visit({.key = "overlap",
                   .label = PHASOR_LABEL("Overlap"),
                   .tip = PHASOR_LABEL("How much of each frame the next one shares"),
                   .min = 0,
                   .max = 0.99,
                   .suffix = "%",
                   .option = "overlap"},
                  overlap);
    visitor.visit({.key = "log",
                   .label = PHASOR_LABEL("Logarithmic"),
                   .tip = PHASOR_LABEL("Give each octave the same height in the figure"),
                   .option = "log-y"},
                  logarithmic);
}

Report TimeFrequency::measure(const Subject& subject, Job& job) const {
    const Signal& signal = subject.signal();
    const Stretch whole = subject.stretch.within(signal.length());
    const std::size_t length =
        segment > 0 ? segment
                    : std::bit_ceil(std::clamp<std::size_t>(
                          std::lround(std::sqrt(2 * whole.size())), shortestFrame, 8192));
    if (length < shortestFrame || length > whole.size())
        throw Error("a frame has at least %1 samples, and no more than the %2 that there are",
                    shortestFrame, whole.size());
    const QString& name = subject.trace(0).channel().name;
    if (subject.channels.empty() && signal.channels.size() > 1)
        job.warn("the spectrogram is that of the first channel, '%1'; --channel picks another",
                 name);
    const std::size_t hop =
        length - static_cast<std::size_t>(static_cast<double>(length) * overlap);
    const std::size_t count = 1 + (whole.size() - length) / hop;
    checkFreeMemory(8.0 * static_cast<double>(count * length));
    const auto frames = std::make_shared<Frames>();
    // The middle of a complex signal's band is a frequency like any other.
    const SpectrumOptions options{.detrend = signal.isComplex() ? Detrend::None : Detrend::Mean};
    for (std::size_t frame = 0; frame < count; ++frame) {
        Job share = stepOf(job, frame, count);
        const std::size_t begin = whole.begin + frame * hop;
        frames->grid = measureSpectrum(subject.trace(0), rateOf(signal), options, share,
                                       {begin, begin + length});
        frames->times.push_back(static_cast<double>(begin) + static_cast<double>(length) / 2);
        frames->levels.resize(count * frames->grid.size());
        for (std::size_t bin = 0; bin < frames->grid.size(); ++bin)
            frames->levels[bin * count + frame] =
                static_cast<float>(frames->grid.value(bin, SpectrumScale::Decibel));
    }
    const QString unit =
        scaleUnit(SpectrumScale::Decibel, valueUnit(signal, subject.channelAt(0)), {});
    Report report{
        .table = [frames, subject] { return tableOf(*frames, subject.signal()); },
        .figure = [=, log = logarithmic] { return figureOf(*frames, subject, hop, log, unit); },
        .array =
            [=] {
                return NumberArray{{frames->grid.size(), count}, false, frames->levels};
            },
        .settings = originOf(subject)};
    report.settings.insert(report.settings.end(), {{"channel", name},
                                                   {"window", "hann"},
                                                   {"segment", QString::number(length)},
                                                   {"hop", QString::number(hop)},
                                                   {"columns", nativeFrequencyUnit(signal)},
                                                   {"levels", unit}});
    return report;
}

} // namespace phasor
