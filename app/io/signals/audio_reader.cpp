#include "app/io/limits.h"
#include "app/io/signals/audio.h"
#include "app/io/signals/channels.h"
#include "app/io/signals/sound_file.h"
#include "gpu/platform/memory.h"

#include <QRegularExpression>

namespace phasor {
namespace {

SampleType storedTypeOf(int format) {
    switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_U8:
        return SampleType::UInt8;
    case SF_FORMAT_PCM_S8:
        return SampleType::Int8;
    case SF_FORMAT_PCM_16:
        return SampleType::Int16;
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
        progress.warn(
            Text::tr("the header gives no length, so the audio was read to the end of the file"));
    else
        checkFileHolds(promised - 8, present);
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
        if (std::find(indices.begin(), indices.end(), index) == indices.end())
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

} // namespace

Signal readAudio(const Input& input, const QStringList& channels, Progress& progress) {
    SF_INFO info{};
    const SoundFile file = openSoundFile(input.device(), SFM_READ, info);
    if (!file)
        throw Error(Text::tr("the audio is truncated, damaged or in an encoding that is not "
                             "supported (%1); export it again as WAV or FLAC")
                        .arg(QString(sf_strerror(nullptr)).simplified()));
    checkNotTruncated(file.get(), progress);
    const std::vector<std::size_t> indices = wantedChannels(info.channels, channels);

    Signal signal{.rate = info.samplerate,
                  .storedType = storedTypeOf(info.format),
                  .audioFormat = info.format};
    // Floats hold 24 bits. Keeping more triples the memory, so long recordings go without.
    const int encoding = info.format & SF_FORMAT_SUBMASK;
    if ((encoding == SF_FORMAT_PCM_32 || encoding == SF_FORMAT_DOUBLE) &&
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
        progress.warn(Text::tr("the file may be truncated: its audio ends, after %1 samples, where "
                               "its header does not say it should")
                          .arg(length));
    else if (!isMpeg && length < info.frames)
        throw damagedFile(Text::tr("audio"),
                          Text::tr("%1 of %2 samples can be read").arg(length).arg(info.frames));
    return signal;
}

} // namespace phasor
