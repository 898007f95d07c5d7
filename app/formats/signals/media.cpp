#include "app/formats/signals/media.h"

#include "app/data/limits.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/lazy_library.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/sound_tags.h"
#include "app/formats/text/encoding.h"

#include <QScopeGuard>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

namespace phasor {
namespace {

#define AV(symbol) PHASOR_LAZY(PHASOR_LIBRARY_AVFORMAT, symbol)

void checkMedia(int status) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
    if (status < 0 && AV(av_strerror)(status, cause.data(), cause.size()) <= 0)
        throw damagedFile(Text::tr("sound or video"), cause.data());
}

/// A container, read from memory. It can name no other file or address.
class MediaFile {
public:
    explicit MediaFile(std::string_view bytes) : m_bytes(bytes) {
        constexpr int bufferSize = 1 << 16;
        AV(av_log_set_level)(AV_LOG_QUIET);
        m_io = AV(avio_alloc_context)(static_cast<unsigned char*>(AV(av_malloc)(bufferSize)),
                                      bufferSize, 0, this, read, nullptr, seek);
        format = AV(avformat_alloc_context)();
        format->pb = m_io;
        format->io_open = [](AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
            return AVERROR(EPERM);
        };
        format->format_whitelist = AV(av_strdup)("mov,matroska,aac,mp3,ogg,wav,w64,aiff,caf,flac,"
                                                 "asf,avi,ac3,eac3,mpegts,mpeg,wv,ape,amr");
        status = AV(avformat_open_input)(&format, "", nullptr, nullptr);
        if (status >= 0)
            status = AV(avformat_find_stream_info)(format, nullptr);
    }
    ~MediaFile() {
        m_close(&format);
        m_free(m_io->buffer);
        m_free(m_io);
    }
    Q_DISABLE_COPY_MOVE(MediaFile)

    double shareRead() const {
        return static_cast<double>(m_place) / static_cast<double>(m_bytes.size());
    }

    AVFormatContext* format;
    int status;

private:
    static int read(void* file, std::uint8_t* out, int size) {
        auto& self = *static_cast<MediaFile*>(file);
        const std::string_view part =
            self.m_bytes.substr(std::min(self.m_place, self.m_bytes.size()), size);
        std::ranges::copy(part, out);
        self.m_place += part.size();
        return part.empty() ? AVERROR_EOF : static_cast<int>(part.size());
    }

    static std::int64_t seek(void* file, std::int64_t offset, int whence) {
        auto& self = *static_cast<MediaFile*>(file);
        if (whence == AVSEEK_SIZE)
            return std::ssize(self.m_bytes);
        self.m_place = offset + ((whence & 3) == SEEK_SET   ? 0
                                 : (whence & 3) == SEEK_CUR ? self.m_place
                                                            : self.m_bytes.size());
        return static_cast<std::int64_t>(self.m_place);
    }

    decltype(&avformat_close_input) m_close = AV(avformat_close_input);
    decltype(&av_free) m_free = AV(av_free);
    std::string_view m_bytes;
    std::size_t m_place = 0;
    AVIOContext* m_io;
};

const AVStream& pickTrack(const AVFormatContext& format, const ReadOptions& options,
                          Progress& progress) {
    std::vector<Dataset> datasets;
    std::vector<const AVStream*> tracks;
    for (const AVStream* stream : std::span(format.streams, format.nb_streams))
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO) {
            const AVDictionaryEntry* language =
                AV(av_dict_get)(stream->metadata, "language", nullptr, 0);
            tracks.push_back(stream);
            datasets.push_back(
                {nameWithUnit(Text::tr("track %1", tracks.size()),
                              language != nullptr && qstrcmp(language->value, "und") != 0
                                  ? language->value
                                  : ""),
                 (stream->disposition & AV_DISPOSITION_DEFAULT) != 0 ? 1.0 : 0.0});
        }
    if (tracks.empty())
        throw Error("it has no sound track; for a frame of a video, export that as PNG");
    return *tracks[pickDataset(datasets, options, progress)];
}

template <class T>
void appendAs(const AVFrame& frame, bool isPlanar, Signal& signal) {
    constexpr double fullScale =
        std::is_floating_point_v<T> ? 1 : double{1ULL << (8 * sizeof(T) - 1)};
    constexpr double zero = std::is_unsigned_v<T> ? fullScale : 0;
    const std::size_t step = isPlanar ? 1 : signal.channels.size();
    for (std::size_t c = 0; c < signal.channels.size(); ++c) {
        const T* in =
            reinterpret_cast<const T*>(frame.extended_data[isPlanar ? c : 0]) + (isPlanar ? 0 : c);
        for (int i = 0; i < frame.nb_samples; ++i)
            signal.channels[c].samples.push_back(
                static_cast<float>((in[i * step] - zero) / fullScale));
    }
}

void append(const AVFrame& frame, Signal& signal) {
    const auto type = static_cast<AVSampleFormat>(frame.format);
    const int packed = AV(av_get_packed_sample_fmt)(type);
    if (signal.channels.empty()) {
        checkChannelCount(frame.ch_layout.nb_channels);
        constexpr int encodings[] = {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24,
                                     SF_FORMAT_FLOAT, SF_FORMAT_FLOAT};
        signal = {.rate = frame.sample_rate,
                  .storedType = SampleType::Float32,
                  .audioFormat = SF_FORMAT_WAV | encodings[std::clamp(packed, 0, 4)]};
        for (int c = 0; c < frame.ch_layout.nb_channels; ++c)
            signal.channels.push_back({numberedChannel(c)});
    }
    if (frame.sample_rate != signal.rate ||
        frame.ch_layout.nb_channels != std::ssize(signal.channels) || packed < 0 ||
        packed > AV_SAMPLE_FMT_DBL || signal.channels.empty())
        throw Error("its rate or its channels change after %1 samples; convert it to WAV",
                    signal.length());
    const double total =
        static_cast<double>(signal.length() + frame.nb_samples) * frame.ch_layout.nb_channels;
    checkSampleCount(total);
    if (signal.length() + frame.nb_samples > signal.channels[0].samples.capacity())
        checkFreeMemory(total * sizeof(float));
    std::array{appendAs<std::uint8_t>, appendAs<std::int16_t>, appendAs<std::int32_t>,
               appendAs<float>, appendAs<double>}[packed](frame, packed != type, signal);
}

Claim claimMedia(const Input& in, const ReadOptions& /*options*/) {
    const bool isMovie =
        (in.has("ftyp", 4) || in.has("moov", 4) || in.has("mdat", 4) || in.has("wide", 4)) &&
        !looksLikeText(in.bytes());
    if (isMovie || in.has("\x1a\x45\xdf\xa3") || in.has("\x30\x26\xb2\x75") ||
        (in.has("RIFF") && in.has("AVI ", 8)) || in.has("wvpk") || in.has("MAC \x96") ||
        in.has("#!AMR"))
        return Claim::Signature;
    return in.has("\xff\xf1") || in.has("\xff\xf9") ||
                   (QStringList{"aac", "ac3", "ts", "mts", "mpg"}.contains(in.extension()) &&
                    !looksLikeText(in.bytes()))
               ? Claim::Likely
               : Claim::None;
}

Data readTrack(const Input& input, const ReadOptions& options, Progress& progress) {
    return readMedia(input, options, progress);
}

} // namespace

Signal readMedia(const Input& input, const ReadOptions& options, Progress& progress) {
    const MediaFile file(input.bytes());
    checkMedia(file.status);
    const AVStream& track = pickTrack(*file.format, options, progress);
    const AVCodec* codec = AV(avcodec_find_decoder)(track.codecpar->codec_id);
    if (codec == nullptr)
        throw Error("its sound is coded as %1, which FFmpeg does not decode; convert it to WAV",
                    AV(avcodec_get_name)(track.codecpar->codec_id));
    AVCodecContext* decoder = AV(avcodec_alloc_context3)(codec);
    AVPacket* packet = AV(av_packet_alloc)();
    AVFrame* frame = AV(av_frame_alloc)();
    const auto cleanUp =
        qScopeGuard([&, freeFrame = AV(av_frame_free), freePacket = AV(av_packet_free),
                     freeDecoder = AV(avcodec_free_context)] {
            freeFrame(&frame);
            freePacket(&packet);
            freeDecoder(&decoder);
        });
    checkMedia(AV(avcodec_parameters_to_context)(decoder, track.codecpar));
    decoder->pkt_timebase = track.time_base;
    checkMedia(AV(avcodec_open2)(decoder, codec, nullptr));

    Signal signal;
    int faults = 0;
    for (bool atEnd = false; !atEnd; AV(av_packet_unref)(packet)) {
        progress.report(std::min(file.shareRead(), 1.0));
        atEnd = AV(av_read_frame)(file.format, packet) < 0;
        if (!atEnd && packet->stream_index != track.index)
            continue;
        faults += AV(avcodec_send_packet)(decoder, atEnd ? nullptr : packet) < 0 ? 1 : 0;
        while (AV(avcodec_receive_frame)(decoder, frame) >= 0)
            append(*frame, signal);
    }
    if (!(signal.rate > 0))
        throw damagedFile(Text::tr("sound or video"), Text::tr("none of its sound can be decoded"));
    const bool statesLength =
        file.format->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE;
    if (faults > 0 ||
        (statesLength &&
         static_cast<double>(signal.length()) / *signal.rate <
             0.95 * static_cast<double>(track.duration) * av_q2d(track.time_base) - 0.1))
        progress.warn("the file is truncated or damaged, and %1 samples could be read",
                      signal.length());
    for (Channel& channel : signal.channels)
        fillMissing(channel.samples, channel.name, progress);
    keepChannels(signal, options.channels);
    return signal;
}

extern const Format mediaFormat{PHASOR_LABEL("AAC, or a video's sound"),
                                "m4a aac mp4",
                                0,
                                claimMedia,
                                readTrack,
                                nullptr,
                                "mov mkv mka webm avi wma m4v 3gp",
                                0,
                                describing<describeAudio>};

} // namespace phasor
