#include "app/data/numbers.h"
#include "app/io/atomic_file.h"
#include "app/io/rounding.h"
#include "app/io/signals/audio.h"
#include "app/io/signals/channels.h"
#include "app/io/signals/sound_file.h"

#include <QMap>

namespace phasor {
namespace {

int containerFor(const QString& extension, const Signal& signal) {
    static const QMap<QString, int> containers = {
        {"flac", SF_FORMAT_FLAC}, {"ogg", SF_FORMAT_OGG},   {"opus", SF_FORMAT_OGG},
        {"mp3", SF_FORMAT_MPEG},  {"aiff", SF_FORMAT_AIFF}, {"aif", SF_FORMAT_AIFF},
        {"caf", SF_FORMAT_CAF},   {"w64", SF_FORMAT_W64},   {"au", SF_FORMAT_AU}};
    if (containers.contains(extension))
        return containers[extension];
    const std::size_t width =
        signal.audioFormat != 0 ? std::max<std::size_t>(2, bytesPerSample(signal.storedType)) : 4;
    if (signal.length() * signal.channels.size() * (signal.isComplex() ? 2 : 1) * width >
        4'000'000'000)
        return SF_FORMAT_RF64;
    return (signal.audioFormat & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAVEX ? SF_FORMAT_WAVEX
                                                                        : SF_FORMAT_WAV;
}

/// Zero for the encodings that take floats.
int integerBits(int encoding) {
    switch (encoding) {
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE:
    case SF_FORMAT_VORBIS:
    case SF_FORMAT_OPUS:
    case SF_FORMAT_MPEG_LAYER_III:
        return 0;
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
        return 8;
    case SF_FORMAT_PCM_24:
        return 24;
    case SF_FORMAT_PCM_32:
        return 32;
    default:
        return 16;
    }
}

/// The source's encoding if the container takes it, and otherwise the nearest that it does.
int encodingFor(const QString& extension, int container, const Signal& signal, SF_INFO info) {
    const int source = signal.audioFormat & SF_FORMAT_SUBMASK;
    if (container == SF_FORMAT_MPEG)
        return SF_FORMAT_MPEG_LAYER_III;
    if (container == SF_FORMAT_OGG)
        return extension == "opus" || source == SF_FORMAT_OPUS ? SF_FORMAT_OPUS : SF_FORMAT_VORBIS;
    // Block codecs such as ADPCM would pad the length.
    const bool isPlain = source >= SF_FORMAT_PCM_S8 && source <= SF_FORMAT_ALAW;
    std::vector<int> choices = {SF_FORMAT_FLOAT, SF_FORMAT_PCM_24};
    if (source != 0 && integerBits(source) == 8)
        choices = {SF_FORMAT_PCM_S8, SF_FORMAT_PCM_U8};
    else if (source != 0 && integerBits(source) == 16)
        choices = {SF_FORMAT_PCM_16};
    if (isPlain)
        choices.insert(choices.begin(), source);
    for (const int encoding : choices) {
        info.format = container | encoding;
        if (sf_format_check(&info) != 0)
            return encoding;
    }
    return SF_FORMAT_PCM_16;
}

int audioRate(const Signal& signal, Progress& progress) {
    const double rate = signal.axisUnit == "s" ? signal.rate.value_or(0) : 0;
    if (rate < 0.5 || rate > 2e9) {
        progress.warn(
            Text::tr("the signal has no sample rate that audio can hold, so 44100 Hz was written"));
        return 44100;
    }
    if (std::abs(rate - std::round(rate)) > 1e-9 * rate)
        progress.warn(Text::tr("audio holds only whole sample rates, so %1 Hz was rounded")
                          .arg(roundedNumber(rate, 8)));
    return static_cast<int>(std::lround(rate));
}

/// Measurements have no full scale, so they are shrunk to fit rather than clipped.
double gainToFit(const Signal& signal, Progress& progress) {
    double peak = 1;
    forEachInterleavedBlock(signal, {progress.isCancelled}, [&](std::span<const double> block) {
        for (const double value : block)
            peak = std::max(peak, std::abs(value));
    });
    if (peak == 1)
        return 1;
    progress.warn(
        Text::tr("the values were divided by %1 to fit full scale; WAV keeps them as they are")
            .arg(roundedNumber(peak * 1.001, 6)));
    return 1 / (peak * 1.001);
}

} // namespace

void writeAudio(const Signal& signal, const QString& path, Progress& progress) {
    const QString extension = extensionOf(path);
    SF_INFO info{.samplerate = audioRate(signal, progress),
                 .channels =
                     static_cast<int>(signal.channels.size()) * (signal.isComplex() ? 2 : 1)};
    const int container = containerFor(extension, signal);
    const int encoding = encodingFor(extension, container, signal, info);
    info.format = container | encoding;
    if (signal.isComplex())
        progress.warn(Text::tr("the real and imaginary parts were written as separate channels"));
    const bool isUnbounded = encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE;
    const double gain = signal.audioFormat == 0 && !isUnbounded ? gainToFit(signal, progress) : 1;

    AtomicFile file(path);
    SoundFile sound = openSoundFile(file.device(), SFM_WRITE, info);
    if (!sound)
        file.fail(Text::tr("this format cannot hold %1 channels at %2 Hz; write WAV")
                      .arg(info.channels)
                      .arg(info.samplerate));

    // Rounded here because libsndfile scales by 2^(bits-1) - 1 in writing and 2^(bits-1) in
    // reading.
    const int bits = integerBits(encoding);
    const double fullScale = std::ldexp(1.0, bits - 1);
    const double toWord = std::ldexp(1.0, 32 - bits);
    std::size_t clipped = 0;
    std::vector<int> words;
    std::vector<double> reals;
    forEachInterleavedBlock(signal, progress, [&](std::span<const double> block) {
        const auto count = static_cast<sf_count_t>(block.size());
        words.resize(bits > 0 ? block.size() : 0);
        reals.resize(bits > 0 ? 0 : block.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            const double whole = std::rint(block[i] * gain * fullScale);
            clipped += whole < -fullScale || whole > fullScale;
            words[i] =
                static_cast<int>(std::min(fullScale - 1, std::max(-fullScale, whole)) * toWord);
        }
        for (std::size_t i = 0; i < reals.size(); ++i)
            reals[i] = block[i] * gain;
        if ((bits > 0 ? sf_write_int(sound.get(), words.data(), count)
                      : sf_write_double(sound.get(), reals.data(), count)) != count)
            file.fail(sf_strerror(sound.get()));
    });
    sound.reset();
    file.commit();
    warnOfClipping(clipped, progress);
}

} // namespace phasor
