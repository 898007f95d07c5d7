#include "app/formats/signals/raw.h"

#include "app/data/limits.h"
#include "app/formats/bytes.h"
#include "app/formats/format.h"
#include "app/formats/rounding.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/radio.h"

#include <QMap>
#include <QRegularExpression>
#include <sndfile.h>

namespace phasor {
namespace {

/// A stored value is `zero + fullScale * sample`.
template <class T>
struct RawScale {
    static constexpr double highest = std::numeric_limits<T>::max();
    static constexpr double zero = std::is_unsigned_v<T> ? highest / 2 : 0;
    static constexpr double fullScale = std::is_floating_point_v<T> ? 1
                                        : std::is_unsigned_v<T>     ? zero
                                                                    : highest + 1;
};

template <class T>
void decodeRaw(const char* in, std::size_t stride, std::endian order, std::span<float> out) {
    for (std::size_t i = 0; i < out.size(); ++i)
        out[i] = static_cast<float>((loadAs<T>(in + i * stride, order) - RawScale<T>::zero) /
                                    RawScale<T>::fullScale);
}

} // namespace

std::optional<RawType> RawType::named(const QString& name) {
    static const QRegularExpression form("^([cr]?)([fsiu])(8|16|32|64)_?(le|be)?$");
    static const QMap<QString, SampleType> types = {
        {"u8", SampleType::UInt8},    {"s8", SampleType::Int8},    {"u16", SampleType::UInt16},
        {"s16", SampleType::Int16},   {"u32", SampleType::UInt32}, {"s32", SampleType::Int32},
        {"f32", SampleType::Float32}, {"f64", SampleType::Float64}};
    const auto match = form.match(name.trimmed().toLower());
    const QString key = match.captured(2).replace('i', 's') + match.captured(3);
    if (!types.contains(key))
        return std::nullopt;
    return RawType{types[key], match.captured(1) == "c",
                   match.captured(4) == "be" ? std::endian::big : std::endian::little};
}

std::optional<RawType> RawType::ofExtension(const QString& extension) {
    static const QMap<QString, QString> aliases = {
        {"cfile", "cf32"}, {"fc32", "cf32"}, {"sc16", "cs16"}, {"sc8", "cs8"}};
    return named(aliases.value(extension, extension));
}

Signal readRaw(const Input& input, std::string_view samples, const RawType& type,
               std::size_t channels, Progress& progress) {
    checkChannelCount(channels);
    const std::size_t width = bytesPerSample(type.type);
    const std::size_t frameBytes = width * channels * (type.complex ? 2 : 1);
    const std::size_t frames = samples.size() / frameBytes;
    checkSampleCount(static_cast<double>(frames * channels));
    checkFreeMemory(static_cast<double>(samples.size()) / static_cast<double>(width) * 4);
    if (const std::size_t spare = samples.size() % frameBytes; spare != 0)
        progress.warn("the last %1 bytes are not a whole sample and were left out: the file is "
                      "truncated or of another type",
                      spare);

    Signal signal{.channels = std::vector<Channel>(channels), .storedType = type.type};
    if (!type.complex && !isFloating(type.type))
        signal.audioFormat = SF_FORMAT_RAW | (width == 1   ? SF_FORMAT_PCM_S8
                                              : width == 2 ? SF_FORMAT_PCM_16
                                                           : SF_FORMAT_PCM_32);
    std::vector<std::vector<float>*> parts;
    for (std::size_t index = 0; index < channels; ++index) {
        Channel& channel = signal.channels[index];
        channel.name = numberedChannel(index);
        parts.push_back(&channel.samples);
        if (type.complex)
            parts.push_back(&channel.imaginary);
    }
    for (std::vector<float>* part : parts)
        part->resize(frames);

    const std::size_t blockFrames = 1 + (1 << 21) / frameBytes;
    for (std::size_t first = 0; first < frames; first += blockFrames) {
        progress.report(static_cast<double>(first) / static_cast<double>(frames));
        const std::size_t count = std::min(blockFrames, frames - first);
        const std::string_view block = samples.substr(first * frameBytes, count * frameBytes);
        for (std::size_t part = 0; part < parts.size(); ++part)
            withSampleType(type.type, [&]<class T>(T) {
                decodeRaw<T>(block.data() + part * width, frameBytes, type.order,
                             std::span(*parts[part]).subspan(first, count));
            });
        input.release(block);
    }
    for (std::size_t part = 0; isFloating(type.type) && part < parts.size(); ++part)
        fillMissing(*parts[part], numberedChannel(part / (type.complex ? 2 : 1)), progress);
    return signal;
}

void writeRawSamples(const Signal& signal, const RawType& type, AtomicFile& file,
                     Progress& progress, QCryptographicHash* checksum) {
    std::size_t clipped = 0;
    std::vector<std::byte> stored;
    forEachInterleavedBlock(signal, progress, [&](std::span<const double> block) {
        withSampleType(type.type, [&]<class T>(T) {
            stored.resize(block.size() * sizeof(T));
            for (std::size_t i = 0; i < block.size(); ++i)
                storeAs(
                    roundedTo<T>(RawScale<T>::zero + RawScale<T>::fullScale * block[i], clipped),
                    &stored[i * sizeof(T)], type.order);
        });
        file.write(stored);
        if (checksum != nullptr)
            checksum->addData(QByteArrayView(stored));
    });
    warnOfClipping(clipped, progress);
}

namespace {

std::optional<RawType> rawTypeOf(const Input& input, const ReadOptions& options) {
    if (!options.rawType.isEmpty())
        return RawType::named(options.rawType);
    const auto byExtension = RawType::ofExtension(input.extension());
    return byExtension ? byExtension : RawType::named(RadioName(input.path()).rawType);
}

Data readBareSamples(const Input& input, const ReadOptions& options, Progress& progress) {
    Signal signal = readRaw(input, input.bytes(), rawTypeOf(input, options).value(), 1, progress);
    const RadioName name(input.path());
    std::tie(signal.rate, signal.centre) = std::pair(name.rate, name.centre);
    if (name.rate && !options.rate)
        progress.assume("rate", Text::tr("the name gives the rate and the centre frequency"));
    keepChannels(signal, options.channels);
    return signal;
}

void writeRaw(const Signal& signal, const Output& output, Progress& progress) {
    const QString& path = output.path;
    const bool isOwn =
        output.original != nullptr && output.original->extension() == output.extension();
    const RawType type = (isOwn ? rawTypeOf(*output.original, output.source->options)
                                : RawType::ofExtension(output.extension()))
                             .value_or(RawType{});
    if (type.complex != signal.isComplex() || signal.channels.size() != 1)
        throw Error("%1: raw IQ holds one complex channel; write SigMF, .npy or WAV", path);
    if (signal.rate && signal.rate != RadioName(path).rate)
        progress.warn("raw IQ cannot hold the sample rate; SigMF can");
    AtomicFile file(path);
    writeRawSamples(signal, type, file, progress);
    file.commit();
}

} // namespace

extern const Format rawFormat{PHASOR_LABEL("Raw IQ"),
                              "cf32 cfile cs16 cs8 cu8",
                              ForSignals,
                              [](const Input& input, const ReadOptions& options) {
                                  return rawTypeOf(input, options) ? Claim::Name : Claim::None;
                              },
                              readBareSamples,
                              writing<Signal, writeRaw>,
                              "iq"};

} // namespace phasor
