#include "app/data/limits.h"
#include "app/data/lookup.h"
#include "app/formats/datasets.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/media.h"
#include "app/formats/signals/radio.h"
#include "app/formats/signals/sound_file.h"
#include "app/formats/signals/sound_tags.h"
#include "gpu/platform/memory.h"

#include <QRegularExpression>

#include <numeric>

namespace phasor {
namespace {

SampleType storedTypeOf(int format) {
    switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_U8:
        return SampleType::UInt8;
    case SF_FORMAT_PCM_S8:
        return SampleType::Int8;
    case SF_FORMAT_PCM_16:
    case SF_FORMAT_ALAC_16:
        return SampleType::Int16;
    case SF_FORMAT_ALAC_20:
    case SF_FORMAT_ALAC_24:
    case SF_FORMAT_ALAC_32:
    case SF_FORMAT_PCM_24:
    case SF_FORMAT_PCM_32:
        return SampleType::Int32;
    case SF_FORMAT_DOUBLE:
        return SampleType::Float64;
    default:
        return SampleType::Float32;
    }
}

/// libsndfile shortens a truncated file to what is there, and says so only in its log.
void checkNotTruncated(SNDFILE* file, Progress& progress) {
    std::array<char, 8192> log{};
    sf_command(file, SFC_GET_LOG_INFO, log.data(), log.size());
    static const QRegularExpression mismatch(
        R"((?:data|SSND|Data Size)\s*: (\d+) \(should be (\d+)\))");
    const auto match = mismatch.match(QString::fromLatin1(log.data()));
    const double promised = match.captured(1).toDouble();
    const qulonglong present = match.captured(2).toULongLong();
    // Recorders that stream write a length near 2^31 or 2^32 in place of the real one.
    if (std::abs(promised - 0x1p31) < 1e4 || std::abs(promised - 0x1p32) < 1e4)
        progress.warn("the header gives no length, so the audio was read to the end of the file");
    else if (promised - 8 > static_cast<double>(present))
        progress.warn("the file is truncated: %1% of its audio is there, and was read",
                      std::floor(100 * static_cast<double>(present) / promised));
}

std::vector<std::size_t> wantedChannels(int count, const QStringList& wanted) {
    QStringList names;
    for (int index = 0; index < count; ++index)
        names << numberedChannel(index);
    std::vector<std::size_t> indices;
    for (const QString& name : wanted.isEmpty() ? names : wanted) {
        const qsizetype side =
            count == 2 ? QStringList{"left", "right"}.indexOf(name.toLower()) : -1;
        const std::size_t index =
            side >= 0 ? side : findByNameOrIndex(names, name, Text::tr("channel"));
        if (std::ranges::find(indices, index) == indices.end())
            indices.push_back(index);
    }
    return indices;
}

template <class Real>
std::vector<std::vector<Real>> decodeChannels(SNDFILE* file, const SF_INFO& info,
                                              const std::vector<std::size_t>& indices,
                                              const Progress& progress) {
    const std::size_t expected = info.frames == SF_COUNT_MAX ? 0 : info.frames;
    const auto total = static_cast<double>(expected) * static_cast<double>(indices.size());
    checkSampleCount(total);
    checkFreeMemory(total * sizeof(Real));
    std::vector<std::vector<Real>> channels(indices.size());
    for (auto& samples : channels)
        samples = gpu::platform::roomFor<Real>(expected);

    const std::size_t width = info.channels;
    const sf_count_t blockFrames = 1 + (1 << 16) / info.channels;
    std::vector<Real> block(blockFrames * width);
    for (std::size_t done = 0;;) {
        sf_count_t frames = 0;
        if constexpr (std::is_same_v<Real, float>)
            frames = sf_readf_float(file, block.data(), blockFrames);
        else
            frames = sf_readf_double(file, block.data(), blockFrames);
        if (frames <= 0)
            return channels;
        checkSampleCount(static_cast<double>((done + frames) * indices.size()));
        for (std::size_t c = 0; c < indices.size(); ++c) {
            channels[c].resize(done + frames);
            for (sf_count_t i = 0; i < frames; ++i)
                channels[c][done + i] = block[i * width + indices[c]];
        }
        done += frames;
        progress.report(expected > 0 ? static_cast<double>(done) / static_cast<double>(expected)
                                     : 0);
    }
}

Claim claimAudio(const Input& in, const ReadOptions& /*options*/) {
    const bool isChunked =
        in.has("RIFF") || in.has("RIFX") || in.has("RF64") || in.has("BW64") || in.has("FORM");
    if ((isChunked && (in.has("WAVE", 8) || in.has("AIF", 8))) || in.has("fLaC") ||
        in.has("OggS") || in.has("caff\0") || in.has(".snd\0") || in.has("riff\x2e\x91") ||
        in.has("NIST_1A") || in.has("ID3\2") || in.has("ID3\3") || in.has("ID3\4"))
        return Claim::Signature;
    return in.has("\xff\xfb") || in.has("\xff\xf3") || in.extension() == "mp3" ? Claim::Likely
                                                                               : Claim::None;
}

/// Without a Xing or an Info frame, libsndfile stops where the first frame's rate says it should.
bool statesItsLength(const Input& mp3) {
    const std::string_view start = mp3.bytes().substr(tagsAround(mp3).first.size(), 4096);
    return std::ranges::any_of(std::array{"Xing", "Info"}, [&](const char* mark) {
        return start.find(mark) != std::string_view::npos;
    });
}

/// An Ogg file may be several, one after another, as a radio station's stream is.
std::vector<std::string_view> linksOf(const Input& input) {
    const std::string_view bytes = input.bytes();
    std::vector<std::string_view> links;
    std::size_t start = 0;
    bool hadSound = false;
    for (std::size_t at = 0; input.has("OggS", at) && at + 27 <= bytes.size();) {
        const bool begins = (bytes[at + 5] & 2) != 0;
        if (begins && hadSound) {
            links.push_back(bytes.substr(start, at - start));
            start = at;
        }
        hadSound = !begins;
        const std::string_view sizes =
            bytes.substr(at + 27, static_cast<unsigned char>(bytes[at + 26]));
        at = std::accumulate(sizes.begin(), sizes.end(), at + 27 + sizes.size(),
                             [](std::size_t sum, unsigned char size) { return sum + size; });
    }
    links.push_back(bytes.substr(start));
    return links;
}

/// Whatever libsndfile reads. Only the channels that are named, if any, take memory.
Signal readSound(const Input& input, const ReadOptions& options, Progress& progress) {
    const QStringList& channels = options.channels;
    SF_INFO info{};
    const SoundFile file = openSoundFile(input.device(), SFM_READ, info);
    if (const bool isMp3 = file && (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
        !file || info.frames == 0 || (isMp3 && !statesItsLength(input))) {
        Signal signal = readMedia(input, options, progress);
        signal.audioFormat = isMp3 ? info.format : signal.audioFormat;
        return signal;
    }
    checkNotTruncated(file.get(), progress);
    const std::vector<std::size_t> indices = wantedChannels(info.channels, channels);

    Signal signal{.rate = info.samplerate,
                  .storedType = storedTypeOf(info.format),
                  .audioFormat = info.format};
    // Floats hold 24 bits. Keeping more triples the memory, so long recordings go without.
    const int encoding = info.format & SF_FORMAT_SUBMASK;
    if ((encoding == SF_FORMAT_PCM_32 || encoding == SF_FORMAT_ALAC_32 ||
         encoding == SF_FORMAT_DOUBLE) &&
        info.frames <= (1 << 24) / info.channels) {
        for (auto& values : decodeChannels<double>(file.get(), info, indices, progress)) {
            const QString name = numberedChannel(indices[signal.channels.size()]);
            fillMissing(values, name, progress);
            signal.channels.push_back(realChannel(name, {}, std::move(values)));
        }
    } else {
        for (auto& samples : decodeChannels<float>(file.get(), info, indices, progress)) {
            const QString name = numberedChannel(indices[signal.channels.size()]);
            if (isFloating(signal.storedType))
                fillMissing(samples, name, progress);
            signal.channels.push_back({name, {}, std::move(samples)});
        }
    }

    // An MP3 file's length is only an estimate.
    const auto length = static_cast<sf_count_t>(signal.length());
    const bool isMpeg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    if (info.frames == SF_COUNT_MAX || (isMpeg && length < info.frames - info.frames / 20))
        progress.warn("the file may be truncated: its audio ends, after %1 samples, where its "
                      "header does not say it should",
                      length);
    else if (!isMpeg && length < info.frames)
        progress.warn("the file is truncated or damaged: %1 of its %2 samples could be read",
                      length, info.frames);
    return signal;
}

/// Links of one rate and one number of channels are joined. Others are data sets of their own.
Signal readChain(const std::vector<std::string_view>& links, const ReadOptions& options,
                 Progress& progress) {
    std::vector<Signal> parts;
    std::vector<Dataset> datasets;
    double total = 0;
    for (const std::string_view link : links) {
        Signal part = readSound(Input(QByteArray::fromRawData(link.data(), std::ssize(link))),
                                {.channels = options.channels}, progress);
        checkSampleCount(total += static_cast<double>(part.length() * part.channels.size()));
        if (parts.empty() || parts.back().rate != part.rate ||
            parts.back().channels.size() != part.channels.size()) {
            parts.push_back(std::move(part));
            datasets.push_back({Text::tr("part %1", parts.size())});
        } else
            for (std::size_t c = 0; c < part.channels.size(); ++c)
                std::ranges::copy(part.channels[c].samples,
                                  std::back_inserter(parts.back().channels[c].samples));
        datasets.back().size = static_cast<double>(parts.back().length());
    }
    return std::move(parts[pickDataset(datasets, options, progress)]);
}

Data readAudio(const Input& input, const ReadOptions& options, Progress& progress) {
    const std::vector<std::string_view> links = linksOf(input);
    Signal signal = links.size() > 1 ? readChain(links, options, progress)
                                     : readSound(input, options, progress);
    if (options.channels.isEmpty())
        takeAsRadio(input, signal, progress);
    return signal;
}

constexpr Format audioFormat(const char* label, const char* extensions, const char* onlyRead,
                             unsigned abilities) {
    return {label,
            extensions,
            ForSignals,
            claimAudio,
            readAudio,
            writing<Signal, writeAudio>,
            onlyRead,
            abilities | HoldsSoundTags,
            describing<describeAudio>};
}

} // namespace

extern const Format wavFormat =
    audioFormat(PHASOR_LABEL("WAV audio"), "wav", "rf64 bwf", ChoosesDepth | HoldsFloats);
extern const Format flacFormat = audioFormat(PHASOR_LABEL("FLAC audio"), "flac", "", ChoosesDepth);
extern const Format aiffFormat =
    audioFormat(PHASOR_LABEL("AIFF audio"), "aiff aif", "aifc", ChoosesDepth | HoldsFloats);
extern const Format oggFormat =
    audioFormat(PHASOR_LABEL("Ogg audio"), "ogg opus", "oga", ChoosesBitRate);
extern const Format mp3Format = audioFormat(PHASOR_LABEL("MP3 audio"), "mp3", "", ChoosesBitRate);
extern const Format otherAudioFormat =
    audioFormat(PHASOR_LABEL("Other audio"), "caf w64 au", "", ChoosesDepth | HoldsFloats);

} // namespace phasor
