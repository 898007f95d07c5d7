#include "app/formats/signals/channels.h"
#include "app/data/lookup.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace phasor {
namespace {

template <class Real>
void bridgeMissing(std::span<Real> values, const QString& name, Progress& progress) {
    const auto isPresent = [](Real value) { return std::isfinite(value); };
    std::size_t missing = 0;
    for (auto first = values.begin();
         (first = std::find_if_not(first, values.end(), isPresent)) != values.end();) {
        const auto last = std::find_if(first, values.end(), isPresent);
        if (first == values.begin() && last == values.end())
            throw Error("'%1' holds no finite numbers", name);
        const double before = first == values.begin() ? *last : first[-1];
        const double after = last == values.end() ? before : *last;
        const auto count = last - first;
        for (std::ptrdiff_t i = 1; i <= count; ++i)
            *first++ = static_cast<Real>(
                std::lerp(before, after, static_cast<double>(i) / static_cast<double>(count + 1)));
        missing += count;
    }
    if (missing > 0)
        progress.warn(
            "%1 of the %2 values of '%3' were missing or NaN and were filled by interpolation",
            missing, values.size(), name);
}

std::vector<float> singlePrecision(const std::vector<double>& values, double offset,
                                   const QString& name) {
    std::vector<float> samples(values.size());
    bool overflows = false;
    for (std::size_t i = 0; i < values.size(); ++i) {
        samples[i] = static_cast<float>(values[i] - offset);
        overflows |= std::isinf(samples[i]);
    }
    if (overflows)
        throw Error("'%1' holds values beyond 3e38, too large to transform; rescale them", name);
    return samples;
}

} // namespace

QString numberedChannel(std::size_t index) {
    return "ch" + QString::number(index + 1);
}

void checkChannelCount(std::size_t channels) {
    constexpr std::size_t mostChannels = 4096;
    if (channels > mostChannels)
        throw Error("there are %1 channels, over the limit of %2; open it as an image, or put each "
                    "channel in a column",
                    channels, mostChannels);
}

Channel realChannel(const QString& name, const QString& unit, std::vector<double> values) {
    Channel channel{name, unit};
    if (values.empty())
        return channel;
    const auto [lowest, highest] = std::ranges::minmax_element(values);
    const bool fitsFloats = std::ranges::all_of(
        values, [](double value) { return static_cast<float>(value) == value; });
    // A baseline 256 times the swing would take a third of a float's digits.
    if (!fitsFloats && std::abs(*lowest) > 256 * (*highest - *lowest))
        channel.offset = std::midpoint(*lowest, *highest);
    channel.samples = singlePrecision(values, channel.offset, name);
    if (!fitsFloats)
        channel.exact = std::move(values);
    return channel;
}

Channel complexChannel(const QString& name, const std::vector<double>& real,
                       const std::vector<double>& imaginary) {
    return {name, {}, singlePrecision(real, 0, name), singlePrecision(imaginary, 0, name)};
}

void fillMissing(std::span<double> values, const QString& name, Progress& progress) {
    bridgeMissing(values, name, progress);
}

void fillMissing(std::span<float> values, const QString& name, Progress& progress) {
    bridgeMissing(values, name, progress);
}

void keepChannels(Signal& signal, const QStringList& wanted) {
    if (wanted.isEmpty())
        return;
    QStringList names;
    for (const Channel& channel : signal.channels)
        names << channel.name;
    std::vector<bool> taken(signal.channels.size());
    std::vector<Channel> kept;
    for (const QString& name : wanted) {
        const std::size_t index = findByNameOrIndex(names, name, Text::tr("channel"));
        if (!taken[index])
            kept.push_back(std::move(signal.channels[index]));
        taken[index] = true;
    }
    signal.channels = std::move(kept);
}

void forEachInterleavedBlock(const Signal& signal, const Progress& progress,
                             const std::function<void(std::span<const double>)>& take) {
    const std::size_t parts = signal.isComplex() ? 2 : 1;
    const std::size_t width = std::max<std::size_t>(1, signal.channels.size() * parts);
    const std::size_t blockFrames = 1 + (1 << 16) / width;
    std::vector<double> block;
    for (std::size_t first = 0; first < signal.length(); first += blockFrames) {
        progress.report(static_cast<double>(first) / static_cast<double>(signal.length()));
        const std::size_t frames = std::min(blockFrames, signal.length() - first);
        block.resize(frames * width);
        double* out = block.data();
        for (const Channel& channel : signal.channels) {
            for (std::size_t i = 0; i < frames; ++i)
                out[i * width] = channel.value(first + i);
            for (std::size_t i = 0; parts == 2 && i < frames; ++i)
                out[i * width + 1] = channel.imaginary[first + i];
            out += parts;
        }
        take(block);
    }
}

void joinIAndQ(Signal& signal) {
    if (signal.channels.size() != 2)
        throw Error("I and Q are two channels, and there are %1; choose them with --channel",
                    signal.channels.size());
    for (Channel& part : signal.channels)
        for (std::size_t i = 0; part.offset != 0 && i < part.samples.size(); ++i)
            part.samples[i] = static_cast<float>(part.value(i));
    Channel& real = signal.channels[0];
    Channel& imaginary = signal.channels[1];
    Channel both{.name = "IQ",
                 .unit = real.unit,
                 .samples = std::move(real.samples),
                 .imaginary = std::move(imaginary.samples),
                 .readings = {real.readings[0], imaginary.readings[0]}};
    signal.channels.clear();
    signal.channels.push_back(std::move(both));
    if (!signal.distant)
        return;
    std::vector<Signal> stretches = *signal.distant;
    std::ranges::for_each(stretches, joinIAndQ);
    signal.distant = std::make_shared<const std::vector<Signal>>(std::move(stretches));
}

Signal cropped(const Signal& signal, std::size_t begin, std::size_t end) {
    Signal part{{},
                signal.rate,
                signal.axisUnit,
                signal.start + static_cast<double>(begin) / signal.rate.value_or(1),
                signal.storedType,
                signal.audioFormat,
                signal.centre};
    const auto within = [&]<class T>(const std::vector<T>& all) {
        return all.empty() ? all : std::vector<T>(all.data() + begin, all.data() + end);
    };
    for (const Channel& own : signal.channels)
        part.channels.push_back({own.name,
                                 own.unit,
                                 within(own.samples),
                                 within(own.imaginary),
                                 own.offset,
                                 within(own.exact),
                                 own.holdsCodes,
                                 {},
                                 own.filed});
    return part;
}

} // namespace phasor
