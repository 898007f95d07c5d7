#include "app/data/numbers.h"
#include "app/formats/bytes.h"
#include "app/formats/rounding.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/sound_file.h"
#include "app/formats/signals/sound_tags.h"
#include "app/formats/signals/speakers.h"

#include <QBuffer>
#include <QDir>
#include <QMap>
#include <QTemporaryFile>

namespace phasor {
namespace {

int containerFor(const QString& extension, const Signal& signal) {
    static const QMap<QString, int> containers = {
        {"flac", SF_FORMAT_FLAC}, {"ogg", SF_FORMAT_OGG},   {"opus", SF_FORMAT_OGG},
        {"mp3", SF_FORMAT_MPEG},  {"aiff", SF_FORMAT_AIFF}, {"aif", SF_FORMAT_AIFF},
        {"caf", SF_FORMAT_CAF},   {"w64", SF_FORMAT_W64},   {"au", SF_FORMAT_AU}};
    if (containers.contains(extension))
        return containers[extension];
    if (extension != "wav")
        return signal.audioFormat & SF_FORMAT_TYPEMASK; // The extension is the source's own.

    const std::size_t width =
        signal.audioFormat != 0 ? std::max<std::size_t>(2, bytesPerSample(signal.storedType)) : 4;
    if (signal.length() * signal.channels.size() * (signal.isComplex() ? 2 : 1) * width >
        4'000'000'000)
        return SF_FORMAT_RF64;
    return (signal.audioFormat & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAVEX ||
                   (signal.audioFormat != 0 && signal.channels.size() > 2)
               ? SF_FORMAT_WAVEX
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
    case SF_FORMAT_ALAC_20:
        return 20;
    case SF_FORMAT_ALAC_24:
    case SF_FORMAT_PCM_24:
        return 24;
    case SF_FORMAT_ALAC_32:
    case SF_FORMAT_PCM_32:
        return 32;
    default:
        return 16;
    }
}

/// The source's encoding if the container takes it, and otherwise the nearest that it does.
int encodingFor(const Output& output, int container, const Signal& signal, SF_INFO info) {
    const QString extension = output.extension();
    static const QMap<int, int> byDepth{{8, SF_FORMAT_PCM_S8},
                                        {16, SF_FORMAT_PCM_16},
                                        {24, SF_FORMAT_PCM_24},
                                        {WriteOptions::floatDepth, SF_FORMAT_FLOAT}};
    const int source = byDepth.value(output.options.depth, signal.audioFormat & SF_FORMAT_SUBMASK);
    if (container == SF_FORMAT_MPEG)
        return SF_FORMAT_MPEG_LAYER_III;
    if (container == SF_FORMAT_OGG)
        return extension == "opus" || source == SF_FORMAT_OPUS ? SF_FORMAT_OPUS : SF_FORMAT_VORBIS;
    // Block codecs such as ADPCM would pad the length.
    const bool isPlain = (source >= SF_FORMAT_PCM_S8 && source <= SF_FORMAT_ALAW) ||
                         (source >= SF_FORMAT_ALAC_16 && source <= SF_FORMAT_ALAC_32);
    std::vector<int> choices = {SF_FORMAT_FLOAT, SF_FORMAT_PCM_24};
    if (source != 0 && integerBits(source) == 8)
        choices = {SF_FORMAT_PCM_S8, SF_FORMAT_PCM_U8};
    else if (source != 0 && integerBits(source) == 16)
        choices = {SF_FORMAT_PCM_16};
    else if (integerBits(source) > 16)
        choices = {integerBits(source) == 32 ? SF_FORMAT_PCM_32 : SF_FORMAT_PCM_24,
                   SF_FORMAT_PCM_24};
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
        progress.warn("the signal has no sample rate that audio can hold, so 44100 Hz was written");
        return 44100;
    }
    if (std::abs(rate - std::round(rate)) > 1e-9 * rate)
        progress.warn("audio holds only whole sample rates, so %1 Hz was rounded",
                      roundedNumber(rate, 8));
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
    progress.warn("the values were divided by %1 to fit full scale; WAV keeps them as they are",
                  roundedNumber(peak * 1.001, 6));
    return 1 / (peak * 1.001);
}

/// Sets the encoder to the bit rate, in kbit/s, or the next above that it has.
void setBitRate(SNDFILE* sound, SF_INFO info, int wanted) {
    double level = 0; // libsndfile's scale: 0 for the best, 1 for the smallest
    const int encoding = info.format & SF_FORMAT_SUBMASK;
    if (encoding == SF_FORMAT_MPEG_LAYER_III) {
        constexpr int rates[] = {8,  16,  24,  32,  40,  48,  56,  64, 80,
                                 96, 112, 128, 160, 192, 224, 256, 320};
        const auto [least, most] = info.samplerate >= 32000
                                       ? std::pair(32, 320)
                                       : std::pair(8, info.samplerate >= 16000 ? 160 : 64);
        const int rate = *std::ranges::lower_bound(rates, std::clamp(wanted, least, most));
        int mode = SF_BITRATE_MODE_CONSTANT;
        level = std::max(0.0, (most - rate - 0.5) / (most - least));
        sf_command(sound, SFC_SET_COMPRESSION_LEVEL, &level, sizeof level);
        sf_command(sound, SFC_SET_BITRATE_MODE, &mode, sizeof mode);
        return;
    }
    if (encoding == SF_FORMAT_OPUS)
        level = std::clamp(1 - (1.0 * wanted / info.channels - 6) / 250, 0.0, 1.0);
    // What a quality of Vorbis aims at shows only in the header that it writes.
    for (int quality = 0; encoding == SF_FORMAT_VORBIS && quality <= 10; ++quality) {
        level = 1 - quality / 10.0;
        QBuffer header;
        header.open(QIODevice::ReadWrite);
        if (const SoundFile trial = openSoundFile(header, SFM_WRITE, info)) {
            sf_command(trial.get(), SFC_SET_COMPRESSION_LEVEL, &level, sizeof level);
            sf_write_float(trial.get(), std::vector<float>(info.channels).data(), info.channels);
        }
        if (nominalBitRate(viewOf(header.data())) >= wanted)
            break;
    }
    sf_command(sound, SFC_SET_COMPRESSION_LEVEL, &level, sizeof level);
}

class AudioWriter {
public:
    AudioWriter(const Signal& signal, const Output& output, Progress& progress)
        : m_signal(signal), m_output(output), m_progress(progress),
          m_file(output.path), m_info{.samplerate = audioRate(signal, progress),
                                      .channels = static_cast<int>(signal.channels.size()) *
                                                  (signal.isComplex() ? 2 : 1)},
          m_container(containerFor(output.extension(), signal)),
          m_encoding(encodingFor(output, m_container, signal, m_info)) {
        m_info.format = m_container | m_encoding;
    }

    void write() {
        if (!replaceSamples())
            writeAnew();
        m_file.commit();
    }

private:
    SoundFile open(QIODevice& device, SF_INFO info) const {
        SoundFile sound = openSoundFile(device, SFM_WRITE, info);
        if (!sound)
            m_file.fail(Text::tr("this format cannot hold %1 channels at %2 Hz; write WAV",
                                 info.channels, info.samplerate));
        return sound;
    }

    /// `order` is a SpeakerPlan's.
    void encode(SNDFILE* sound, const std::vector<std::size_t>& order,
                const std::function<void()>& afterBlock) {
        const bool isUnbounded = m_encoding == SF_FORMAT_FLOAT || m_encoding == SF_FORMAT_DOUBLE;
        const double gain =
            m_signal.audioFormat == 0 && !isUnbounded ? gainToFit(m_signal, m_progress) : 1;
        // Rounded here because libsndfile scales by 2^(bits-1) - 1 in writing and 2^(bits-1) in
        // reading.
        const int bits = integerBits(m_encoding);
        const double fullScale = std::ldexp(1.0, bits - 1);
        const double toWord = std::ldexp(1.0, 32 - bits);
        std::size_t clipped = 0;
        std::vector<int> words;
        std::vector<double> reals;
        forEachInterleavedBlock(m_signal, m_progress, [&](std::span<const double> block) {
            const auto count = static_cast<sf_count_t>(block.size());
            const auto sample = [&](std::size_t i) {
                return gain *
                       block[order.empty() ? i : i - i % order.size() + order[i % order.size()]];
            };
            words.resize(bits > 0 ? block.size() : 0);
            reals.resize(bits > 0 ? 0 : block.size());
            for (std::size_t i = 0; i < words.size(); ++i) {
                const double whole = std::rint(sample(i) * fullScale);
                clipped += whole < -fullScale || whole > fullScale;
                words[i] =
                    static_cast<int>(std::min(fullScale - 1, std::max(-fullScale, whole)) * toWord);
            }
            for (std::size_t i = 0; i < reals.size(); ++i)
                reals[i] = sample(i);
            if ((bits > 0 ? sf_write_int(sound, words.data(), count)
                          : sf_write_double(sound, reals.data(), count)) != count)
                m_file.fail(sf_strerror(sound));
            afterBlock();
        });
        warnOfClipping(clipped, m_progress);
    }

    /// Where the samples are stored one by one, all else in the file stays byte for byte.
    bool replaceSamples() {
        const ReadOptions* read = m_output.copiesOriginal() ? &m_output.source->options : nullptr;
        const int container = m_signal.audioFormat & SF_FORMAT_TYPEMASK;
        if (read == nullptr || read->rate || !read->channels.isEmpty() ||
            m_encoding != (m_signal.audioFormat & SF_FORMAT_SUBMASK) ||
            m_encoding > SF_FORMAT_ALAW || container == SF_FORMAT_FLAC ||
            (container != m_container && m_output.extension() != m_output.original->extension()))
            return false;
        SF_INFO info{};
        QIODevice& device = m_output.original->device();
        const SoundFile original = openSoundFile(device, SFM_READ, info);
        if (!original || info.frames != static_cast<sf_count_t>(m_signal.length()))
            return false;
        sf_seek(original.get(), 0, SEEK_SET);
        const std::string_view bytes = m_output.original->bytes();
        m_file.write(withoutPeaks(std::string(bytes.substr(0, device.pos()))));
        const bool swaps = sf_command(original.get(), SFC_RAW_DATA_NEEDS_ENDSWAP, nullptr, 0) != 0;
        info.format = SF_FORMAT_RAW | m_encoding |
                      (swaps == (std::endian::native == std::endian::little) ? SF_ENDIAN_BIG
                                                                             : SF_ENDIAN_LITTLE);
        QBuffer block;
        block.open(QIODevice::ReadWrite);
        encode(open(block, info).get(), {}, [&] {
            m_file.write(viewOf(block.data()).substr(0, block.pos()));
            block.seek(0);
        });
        m_file.write(bytes.substr(std::min<std::size_t>(m_file.device().pos(), bytes.size())));
        return true;
    }

    /// Turns the chunk that lists each channel's peak into padding.
    std::string withoutPeaks(std::string header) const {
        for (const std::endian order : {std::endian::little, std::endian::big}) {
            std::string chunk = "PEAK....";
            storeAs<quint32>(8 + 8 * m_info.channels, &chunk[4], order);
            if (const std::size_t at = header.find(chunk); at != std::string::npos)
                header.replace(at, 4, "JUNK");
        }
        return header;
    }

    void writeAnew() {
        if (m_signal.isComplex())
            m_progress.warn("the real and imaginary parts were written as separate channels");
        const Metadata& metadata = m_output.metadata;
        const bool keepsId3 = m_output.copiesOriginal() && m_container == SF_FORMAT_MPEG &&
                              (m_signal.audioFormat & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
        const bool hasAllChannels = m_output.source != nullptr && m_signal.audioFormat != 0 &&
                                    m_output.source->options.channels.isEmpty();
        SpeakerPlan speakers = hasAllChannels
                                   ? planSpeakers(m_output.original, m_info.channels, m_container)
                                   : SpeakerPlan();
        SettingsRecord tags = metadata.soundTags;
        const QString maskKey = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK";
        if (!hasAllChannels || m_container != SF_FORMAT_FLAC)
            std::erase_if(tags, [&](const auto& tag) { return tag.first == maskKey; });
        if (speakers.unusualMask != 0 && m_container == SF_FORMAT_FLAC)
            tags.emplace_back(maskKey, QString::asprintf("0x%04X", speakers.unusualMask));
        // TagLib needs a file of its own to work on.
        QTemporaryFile draft(
            QFileInfo(m_output.path).dir().filePath(".phasor-XXXXXX." + m_output.extension()));
        const bool drafts = keepsId3 || !tags.empty() || !metadata.covers.empty();
        if (drafts && !draft.open())
            m_file.fail(draft.errorString());
        SoundFile sound = open(drafts ? draft : m_file.device(), m_info);
        if (!speakers.map.empty())
            sf_command(sound.get(), SFC_SET_CHANNEL_MAP_INFO, speakers.map.data(),
                       static_cast<int>(speakers.map.size() * sizeof(int)));
        if (m_container == SF_FORMAT_MPEG || m_container == SF_FORMAT_OGG)
            setBitRate(sound.get(), m_info,
                       m_output.options.bitRate > 0 ? m_output.options.bitRate
                       : metadata.bitRate > 0       ? metadata.bitRate
                                                    : WriteOptions::usualBitRate * m_info.channels);
        if (m_container == SF_FORMAT_MPEG && m_output.options.bitRate > 320)
            m_progress.warn("MP3 goes up to 320 kbit/s");
        tags = giveTags(sound.get(), m_container, std::move(tags));
        encode(sound.get(), speakers.order, [] {});
        sound.reset();
        if (m_output.copiesOriginal() && !keepsId3)
            warnOfLost(metadata.others, m_progress);
        if (!drafts)
            return;
        if (!draft.flush() || draft.error() != QFileDevice::NoError)
            m_file.fail(draft.errorString());
        if (!keepsId3 && (!tags.empty() || !metadata.covers.empty()))
            warnOfLost(addTags(draft.fileName(), tags, metadata.covers), m_progress);
        const auto [before, after] = keepsId3 ? tagsAround(*m_output.original)
                                              : std::pair<std::string_view, std::string_view>();
        m_file.write(before);
        m_file.write(std::as_bytes(std::span(Input::open(draft.fileName()).bytes())), m_progress);
        m_file.write(after);
    }

    const Signal& m_signal;
    const Output& m_output;
    Progress& m_progress;
    AtomicFile m_file;
    SF_INFO m_info;
    int m_container;
    int m_encoding;
};

} // namespace

void writeAudio(const Signal& signal, const Output& output, Progress& progress) {
    AudioWriter(signal, output, progress).write();
}

} // namespace phasor
